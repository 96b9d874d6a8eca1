"""Quality estimation: a score for each sentence and a tag for each word, with no reference."""
