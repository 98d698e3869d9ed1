"""Terminal color. It only ever repeats what the characters already say."""


def styled(text: str, code: str, color: bool) -> str:
    return f"\x1b[{code}m{text}\x1b[0m" if color else text
