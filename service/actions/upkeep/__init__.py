"""Chores that belong to no table: erasing lapsed guests, lifetimes, and finishing a restore."""
