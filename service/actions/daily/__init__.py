"""Opening, scoring and ranking tries at the daily deal."""
