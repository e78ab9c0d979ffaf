"""How the accidents happened: their events and settings."""
