"""Expert elicitation: Delphi statistics, Dempster-Shafer evidence and fuzzy ratings."""
