"""A base for states and records."""


class Immutable:
    """Makes copying free, for values that nothing can change."""

    __slots__ = ()

    def __copy__(self) -> object:
        return self

    def __deepcopy__(self, memo: object) -> object:
        return self
