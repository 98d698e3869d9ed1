"""A state as text, as a picture, as a view for front ends, and as numbers."""
