"""What ``boardrules serve`` needs beside ``handle``. None of it is public."""

from boardrules.rpc._dispatch import INVALID_REQUEST, PARSE_ERROR, answer_in_pieces, refuse

__all__ = ["INVALID_REQUEST", "PARSE_ERROR", "answer_in_pieces", "refuse"]
