"""Hosting, entering, following and directing tournaments."""
