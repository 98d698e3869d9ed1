"""Results as data, for ``--json`` and RPC alike."""

import attrs


def fields(result: attrs.AttrsInstance, *properties: str) -> dict[str, object]:
    return attrs.asdict(result, recurse=False) | {p: getattr(result, p) for p in properties}
