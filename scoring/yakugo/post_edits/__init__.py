"""What a post-edit says of a translation: its HTER, its tags, and its changes."""
