"""The types for reviews, practice and strengths."""
