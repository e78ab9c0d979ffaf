"""The questions that a study puts to its reports and its network, a module for each."""
