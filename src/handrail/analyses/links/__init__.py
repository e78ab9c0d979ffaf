"""The links between factors that the reports themselves state."""
