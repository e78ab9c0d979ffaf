"""The middle and top nodes above the factors."""
