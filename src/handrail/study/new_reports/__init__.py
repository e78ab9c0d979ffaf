"""Reports from another file, in the study's variables."""
