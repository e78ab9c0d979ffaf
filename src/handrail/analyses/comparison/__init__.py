"""The network beside other classifiers."""
