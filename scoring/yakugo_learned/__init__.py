"""Metrics that need PyTorch. Importing this package does not import it; most of its modules do."""
