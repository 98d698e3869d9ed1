"""Notation, positions and their validation."""
