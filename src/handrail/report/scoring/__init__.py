"""What `handrail score` shows: lines for the terminal, a table for CSV, and a page."""
