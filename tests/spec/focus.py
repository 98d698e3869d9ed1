"""Which clauses a test counts for."""

MOST_CLAUSES = 3


def focus(ids):
    """Return the clauses that a test's marks name, or none if its failure would not say which."""
    ids = set(ids)
    return ids if len(ids) <= MOST_CLAUSES else set()


def focus_of(marks):
    return focus(id for mark in marks if mark.name == "clause" for id in mark.args)
