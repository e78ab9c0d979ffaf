"""Apply a study to new reports, or to a checklist of a site's conditions."""
