"""Scripts that run in another environment, and so import nothing of Yakugo."""
