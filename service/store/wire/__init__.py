"""Sockets to Redis, and which server to open them to."""
