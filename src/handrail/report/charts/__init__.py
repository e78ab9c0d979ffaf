"""Charts that several analyses draw, and the parts that all are built from."""
