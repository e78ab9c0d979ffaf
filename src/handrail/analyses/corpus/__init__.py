"""The reports, how much their texts say, and their outcome."""
