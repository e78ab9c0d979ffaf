"""Experts' questionnaires: arc questions, Delphi screening, and their results."""
