"""Log-probabilities to values, intervals and paired tests. Nothing here imports torch."""
