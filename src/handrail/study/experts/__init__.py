"""What the readers of experts' answers share, and the Delphi screening."""
