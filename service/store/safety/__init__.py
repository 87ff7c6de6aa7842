"""Stores bans, blocks, reports, recent opponents and rates."""
