"""Trained bots: the network, how it chooses, how it learns, and its file."""
