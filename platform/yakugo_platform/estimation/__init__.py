"""What organisers do with the quality estimator: offer it, train it, and order campaigns by it."""
