"""The reports behind the results: filtering, comparing, reading and exporting them."""
