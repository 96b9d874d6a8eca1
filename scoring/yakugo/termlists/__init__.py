"""Making term lists from a parallel test set."""
