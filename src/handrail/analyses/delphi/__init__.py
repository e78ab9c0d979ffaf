"""The experts' screening of factors."""
