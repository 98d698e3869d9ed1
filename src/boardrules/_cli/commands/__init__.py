"""One module for each command, with its ``add_arguments`` and its ``run``."""
