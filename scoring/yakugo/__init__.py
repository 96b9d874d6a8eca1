"""Scores, rankings and correlations for restricted translation."""

__version__ = "0.1.0"
