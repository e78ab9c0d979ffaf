"""The network over time, with findings and plans."""
