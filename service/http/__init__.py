"""What surrounds every request, and the routes for operators."""
