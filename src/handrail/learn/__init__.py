"""Structure learning, parameter learning and the bootstrap, from training data."""
