"""The rules of Smol Batl, as pure functions. Start with ``round``.

``round``      the order of a round, skipped steps and the second phase (SB-3, SB-17, SB-18, SB-20)
``board``      what a field holds, and what a die shows (SB-2, SB-4)
``placing``    place, assign and respond (SB-5 to SB-8, SB-19)
``rerolling``  picking two fields and rolling them (SB-9)
``training``   promoting and trading (SB-10 to SB-13)
``battle``     the four attacks (SB-14 to SB-16)
``ending``     knockouts, conceding, stalemate and the round limit (SB-21 to SB-25)

Each action has one function. It returns what the action changes, or raises ``Illegal``. The legal
actions are those that their function accepts. The functions take plain values: a ``Side`` is one
player's board and supply, and a ``Turn`` is where the round stands. No rule hides in either.

A method of ``rules``, such as ``rules.may_trade``, is a ruling: a question that a house rule may
answer otherwise. Its standard answer is the function of the same name, beside the rule that asks.
The battle's arithmetic and one-word answers stand in the rulings themselves, in ``_rules.py``.
"""
