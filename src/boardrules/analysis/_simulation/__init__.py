"""Many games between bots, and the figures that they give."""
