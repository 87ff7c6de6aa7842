"""The inputs for opening, joining and listing tables."""
