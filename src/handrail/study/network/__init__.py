"""Learning the study's network: constraints, structure, parameters, bootstrap and folds."""
