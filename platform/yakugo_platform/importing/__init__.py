"""Loading a task from a folder with a `task.toml`."""
