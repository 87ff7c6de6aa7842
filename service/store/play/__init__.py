"""Stores what play needs besides its table: aborts, the pulse and the count of running games."""
