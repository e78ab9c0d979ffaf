"""Manual coding and checking of reports, alone or in a team."""
