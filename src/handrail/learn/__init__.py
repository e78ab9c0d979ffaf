"""Structure, tables and resampling, from a table of cases."""
