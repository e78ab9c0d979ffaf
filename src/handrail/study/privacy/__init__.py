"""Masking people's names and personal details in results."""
