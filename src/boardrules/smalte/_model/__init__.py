"""What Smalte is made of. Nothing here knows how it is played."""
