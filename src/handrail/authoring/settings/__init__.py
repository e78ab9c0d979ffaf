"""A study's settings as a form: what each is, a draft of them, previews, and saving."""
