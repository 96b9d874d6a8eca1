"""How well each metric agrees with the human scores, over systems and over segments."""
