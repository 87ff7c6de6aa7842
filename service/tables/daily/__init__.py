"""The table of a try at the daily deal, and its score."""
