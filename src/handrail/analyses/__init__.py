"""What a study asks of its reports and its network: a folder for each analysis.

`interface.py` says what a folder provides, and `listing.py` lists them.
"""
