"""Items to log-probabilities."""
