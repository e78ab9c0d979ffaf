"""A panel study: rows are sites and periods, and the network forecasts the next period."""
