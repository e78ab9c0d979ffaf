"""The study's fault tree, and the page of a tree that stands alone."""
