"""The kinds of output that `generate` writes."""
