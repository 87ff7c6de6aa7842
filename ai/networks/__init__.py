"""The one format of network, and how it reads a game that gives only its rules."""
