"""Stated links: a cause and an effect that a text joins in so many words."""
