"""The `yakugo translate` and `yakugo train` commands."""
