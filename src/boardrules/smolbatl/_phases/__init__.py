"""The rulebook of Smol Batl, in the order of a round.

``_starting``      the draw for the first leader (SB-3)
``_board``         what a board holds (SB-1, SB-2, SB-4)
``_placing``       the leader's die and the follower's response (SB-5, SB-7, SB-8, SB-19)
``_assigning``     the field that the leader names between the two (SB-6)
``_rerolling``     picking two fields and rolling them (SB-9), with the odds in ``_odds``
``_training``      promoting and trading (SB-10 to SB-13)
``_battle``        the four attacks, and the next round (SB-14 to SB-17)
``_second_phase``  when dice start to move (SB-18)
``_ending``        knockouts, conceding, stalemate and the round limit (SB-21 to SB-25)

``_engine`` runs them and skips empty steps (SB-20), and ``_status`` says where a game stands. The
readings, and the rulings that they call on ``rules``, are in ``_rules.py``, one folder up.
``_caches`` and ``_ruled_out`` hold no rule.
"""
