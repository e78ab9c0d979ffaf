"""Learning the study's network, and editing what shapes it."""
