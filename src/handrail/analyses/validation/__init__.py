"""Cross-validation, or a test on held-out reports."""
