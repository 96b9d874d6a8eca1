"""Beam search that meets terms, for a whole batch at once and for any model."""
