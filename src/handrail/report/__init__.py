"""Blocks, shared charts, and the writers of HTML, Word and Excel. It knows no analysis."""
