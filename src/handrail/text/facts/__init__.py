"""Telling what happened from rules, advice, guesses, other accidents and the aftermath."""
