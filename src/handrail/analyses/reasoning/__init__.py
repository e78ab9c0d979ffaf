"""Backward diagnosis and forward reasoning."""
