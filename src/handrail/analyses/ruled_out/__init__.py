"""What the reports rule out, with the words that do so."""
