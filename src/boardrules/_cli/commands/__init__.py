"""A module for each command. Its ``run`` returns an exit status only if it gives a verdict."""
