"""Questions put to the data and the network. Returns numbers and draws nothing."""
