"""One metric a file. `yakugo.metrics.catalog` lists them."""
