"""REST under /v1: a thin adapter over the use cases and the API's types."""
