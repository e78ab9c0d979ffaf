"""The network tested on reports that it was not learned from."""
