"""The rules of a Swiss tournament: pairing, seats, points and standings."""
