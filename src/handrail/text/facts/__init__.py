"""Event factuality: telling facts from rules, advice, guesses, other accidents and aftermath."""
