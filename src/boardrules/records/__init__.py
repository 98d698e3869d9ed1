"""Games as text and as JSON. The public names are in ``boardrules``, and the schemas here."""
