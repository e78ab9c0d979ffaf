"""Coding a factor from its name and definition alone."""
