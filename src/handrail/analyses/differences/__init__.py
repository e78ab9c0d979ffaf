"""What differs between groups of reports, or between periods."""
