"""Exact inference and sampling: plan once, run many times."""
