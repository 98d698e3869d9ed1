"""Runs the rulebook: lists what is legal, keeps every cache, and tells what happened."""
