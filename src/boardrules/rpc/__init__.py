"""JSON-RPC 2.0 for front ends in any language: text in, text out, and no state kept.

Connect :func:`handle` to any transport. The method ``rpc.discover`` returns an OpenRPC document
that describes all the methods.
"""

from boardrules.rpc._dispatch import handle

__all__ = ["handle"]
