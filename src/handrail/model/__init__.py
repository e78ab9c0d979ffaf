"""Frozen, validated values, and the errors that guard them."""
