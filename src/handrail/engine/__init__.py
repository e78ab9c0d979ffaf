"""Exact inference by variable elimination, and sampling. Plans are cached and run many times."""
