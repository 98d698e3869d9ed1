"""The rulebook of Smalte, in the order of a turn.

``_rolling``   the roll (SM-3)
``_painting``  painting a cell, its points and its squares (SM-4 to SM-7)
``_ending``    a square, a full grid or a concession (SM-6, SM-8 to SM-10)

``_engine`` runs them, and ``_status`` says where a game stands. What they ask of ``rules`` is
answered by the rulings in ``_rules.py``, one folder up.
"""
