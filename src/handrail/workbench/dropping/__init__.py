"""What the pages that take files share: the drop zone, the list of files, and their choices."""
