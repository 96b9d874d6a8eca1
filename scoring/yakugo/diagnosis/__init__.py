"""What is wrong with an output, told from its source and its terms."""
