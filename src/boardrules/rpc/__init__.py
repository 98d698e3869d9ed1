"""JSON-RPC 2.0 for front ends in any language: text in, text out, and no state kept."""

from boardrules.rpc._dispatch import handle

__all__ = ["handle"]
