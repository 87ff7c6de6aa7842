"""Chores that belong to no table: erasing lapsed guests, and applying lifetimes."""
