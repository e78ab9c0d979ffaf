"""Writing a codebook: its edits, each a function of a `Change`, and trials of them."""
