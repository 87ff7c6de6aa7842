"""What a finished game does to its players' ratings."""
