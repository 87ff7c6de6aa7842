"""Makes the bots' moves."""
