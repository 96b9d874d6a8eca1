"""The post-editor: it repairs a draft that misses a term."""
