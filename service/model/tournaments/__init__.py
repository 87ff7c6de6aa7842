"""What is stored of a tournament."""
