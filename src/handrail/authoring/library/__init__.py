"""The studies in a folder: listing, renaming, copying and archiving them. None is deleted."""
