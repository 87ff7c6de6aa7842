"""Stores the webhooks that wait, and what their receiver has asked for."""
