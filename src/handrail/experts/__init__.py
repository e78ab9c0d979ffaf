"""What experts say, turned into numbers."""
