"""Which readings fit a record, and where two sets of rules first differ."""
