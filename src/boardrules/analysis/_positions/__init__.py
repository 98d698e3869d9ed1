"""The chances in a position, and over a whole game."""
