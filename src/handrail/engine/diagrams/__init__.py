"""Binary and zero-suppressed decision diagrams (BDD and ZBDD) for fault trees."""
