"""Frequent sets, association rules and the causation matrix."""
