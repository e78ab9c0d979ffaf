"""What could mislead a reader of the study."""
