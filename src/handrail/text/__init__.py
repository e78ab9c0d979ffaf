"""From the words of reports to codes with their quotes."""
