"""Writing and changing a study: new studies, checking codes, edits and experts' forms."""
