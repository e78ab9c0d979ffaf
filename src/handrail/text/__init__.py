"""Natural language processing and qualitative coding: from reports to codes with their quotes."""
