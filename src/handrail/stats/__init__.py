"""Statistics on tables of cases and on networks. They return numbers and draw nothing."""
