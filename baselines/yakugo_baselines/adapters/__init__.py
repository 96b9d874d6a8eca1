"""Models as the search sees them: ours, Hugging Face's, and ensembles of either."""
