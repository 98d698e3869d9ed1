"""Rules that are right except in one corner.

All but five were model-written from the rulebooks and the source, without sight of the tests.
"""

from importlib import import_module

from tests.spec.faults.planting import DECLARED

TOPICS = ["smalte", "pieces", "placing", "rerolling", "training", "battle", "round", "ending"]

for topic in TOPICS:
    import_module(f"{__package__}.{topic}")

FAULTS = tuple(DECLARED)
