"""Manual coding and checking of reports, and edits to the codebook."""
