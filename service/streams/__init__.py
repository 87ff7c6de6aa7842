"""Subscriptions. Pub/sub only wakes them; what they send is read from the log."""
