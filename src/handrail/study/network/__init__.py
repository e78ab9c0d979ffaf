"""Learning the study's network: constraints, search, tables, resamples and folds."""
