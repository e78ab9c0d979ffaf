"""Parallel maps over threads, processes or the workers of a cluster.

Results come in the order of the parts, so they do not depend on which worker made them.
"""
