"""The forms that experts fill in, and what their answers settle."""
