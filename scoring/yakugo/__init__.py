"""Scores, rankings and correlations for restricted translation."""
