"""Find the people that a text names."""
