"""Campaigns: invited annotators answer batches of screens, under any registered protocol."""
