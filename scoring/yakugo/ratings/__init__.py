"""Direct assessment: planning a campaign, its files, and the ranking that its ratings give."""
