"""Only the JSON Schemas, at the path that the manual gives. See ``_records`` and ``_json``."""
