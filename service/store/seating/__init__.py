"""Stores the lobby, invite codes and each player's lists of tables."""
