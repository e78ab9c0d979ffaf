"""Writing a new study: from a table, a project, dropped files or a demo."""
