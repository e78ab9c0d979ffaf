"""Risks against ordinary work, where the design allows them."""
