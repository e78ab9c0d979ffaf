"""The experts' ratings of arcs."""
