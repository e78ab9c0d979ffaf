"""The study file, the chain of stages and their results."""
