"""Adding reports to a study: what they would change, and the edit."""
