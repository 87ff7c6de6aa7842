"""Sets redis-py up for a lone server, a Sentinel group or a Cluster."""
