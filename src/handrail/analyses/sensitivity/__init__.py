"""Which conditional probabilities the target depends on most."""
