"""What the bots know of Smalte."""
