"""What a game is made of. This package knows neither game."""
