"""Each metric is statistics for a segment, and a formula over their sum."""
