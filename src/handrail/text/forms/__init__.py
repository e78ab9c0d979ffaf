"""The fields of a filled-in form: each label with its answer or its tick box."""
