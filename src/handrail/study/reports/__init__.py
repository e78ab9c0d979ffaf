"""Reading and filtering a study's reports."""
