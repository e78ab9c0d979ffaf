"""Drafting a codebook with a language model: it names and suggests, and handrail checks."""
