"""The daily deal as clients see it."""
