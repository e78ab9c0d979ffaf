"""The learned Bayesian network."""
