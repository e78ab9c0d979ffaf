"""The workbench in the browser: a thin way in to the same study files and functions."""
