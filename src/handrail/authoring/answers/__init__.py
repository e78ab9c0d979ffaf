"""Experts' answers: who has given them, and taking them into a study or out of it."""
