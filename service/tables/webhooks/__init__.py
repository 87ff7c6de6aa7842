"""The webhooks that a change to a table causes."""
