"""Independent parts of a job, spread over threads, processes or the workers of a cluster.

Results come in the order of the parts, so they do not depend on who did the work.
"""
