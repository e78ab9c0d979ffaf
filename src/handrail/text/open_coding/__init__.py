"""Open coding: from the cause phrases of reports to concepts, factors and a draft codebook."""
