"""The rules of the games: plain values and functions, with no I/O and no clock."""
