"""What the bots know of Smol Batl."""
