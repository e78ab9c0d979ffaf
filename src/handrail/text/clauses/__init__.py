"""Shallow parsing of English: who did what to which thing."""
