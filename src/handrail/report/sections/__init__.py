"""The sections of a report, each built from the results alone."""
