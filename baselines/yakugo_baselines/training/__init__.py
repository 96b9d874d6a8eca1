"""From parallel text to a model folder."""
