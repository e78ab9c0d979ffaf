"""How far the codes can be trusted."""
