"""Edits of what stands on the factors: a hierarchy, a fault tree, a timeline and measures."""
