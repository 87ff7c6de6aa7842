"""Bots and timers: whatever happens at a table with no client asking."""

from service.worker.worker import Worker

__all__ = ["Worker"]
