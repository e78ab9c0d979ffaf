"""Causes by the level that reports give them, and by whose fault they name."""
