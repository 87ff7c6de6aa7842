"""Works out hints and reviews."""
