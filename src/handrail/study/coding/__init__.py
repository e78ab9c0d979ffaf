"""From the reports to factors, with the words behind each code."""
