"""How common each factor is, and how it goes with the outcome."""
