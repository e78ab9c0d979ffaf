"""People's stored decisions on codes, matched to today's reports and factors."""
