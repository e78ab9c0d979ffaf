"""The one way to change a study: try the change, write all of it or none, and record it."""
