"""Reference systems for restricted translation, in PyTorch."""
