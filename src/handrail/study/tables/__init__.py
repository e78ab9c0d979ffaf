"""What a table's columns hold, and tests of their cells."""
