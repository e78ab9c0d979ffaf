"""Which factors come together in one accident."""
