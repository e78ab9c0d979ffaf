"""Open coding: from the passages of reports to concepts, factors and a draft codebook."""
