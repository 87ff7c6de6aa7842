"""The values that the service stores. Their field names and enum values are a stored format."""
