"""People's work on the codes and on the codebook."""
