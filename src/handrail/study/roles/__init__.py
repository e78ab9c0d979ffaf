"""Which variables enter the network, in which role, and what the design allows."""
