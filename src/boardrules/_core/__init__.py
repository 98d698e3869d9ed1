"""What both games share. Nothing here knows a game."""
