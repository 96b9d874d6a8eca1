"""Our Transformer: its vocabulary, inputs, layers and folder."""
