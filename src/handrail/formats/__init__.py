"""Readers and writers of file formats: tables, documents, codebooks, networks and fault trees."""
