"""The best measures for a budget, and what to inspect."""
