"""Blocks, reports, and the limit on wrong codes."""
