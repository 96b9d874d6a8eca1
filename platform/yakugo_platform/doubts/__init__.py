"""The estimator's guesses at a checked file's bad sentences. `participating` shows them."""
