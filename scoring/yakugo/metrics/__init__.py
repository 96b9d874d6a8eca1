"""Each metric is integer statistics for a sentence, and a formula over their sum."""
