"""Runs the rulebook, builds states, and tells what happened."""
