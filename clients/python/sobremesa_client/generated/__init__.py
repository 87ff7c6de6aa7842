"""What `make schema` writes from the service's schemas."""
