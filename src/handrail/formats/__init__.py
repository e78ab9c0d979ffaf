"""Files to and from values."""
