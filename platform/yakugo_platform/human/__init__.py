"""Human results: rankings, their correlations with metrics, and error review."""
