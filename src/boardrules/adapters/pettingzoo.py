"""Both games as PettingZoo AEC environments. The module needs the ``pettingzoo`` extra."""

from collections.abc import Mapping
from random import Random, SystemRandom
from typing import Any, Literal

from boardrules._core.errors import ValidationError
from boardrules._core.game import StateOfGame
from boardrules._core.importing import extra
from boardrules._core.language import unknown
from boardrules._core.player import PLAYERS, Player
from boardrules._registry import GAMES, AnyRules, get_game, is_state
from boardrules.adapters._encoding import encoding_of, payoffs, read_start

with extra("pettingzoo"):
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

__all__ = ["env"]

_AGENTS = ("player_0", "player_1")
_RENDER_MODES = ("ansi", "human")


# Any and the ignores, in this module: PettingZoo ships no types.
def env(
    name: str, rules: AnyRules | None = None, render_mode: Literal["ansi", "human"] | None = None
) -> AECEnv[str, Any, Any]:
    """Make a PettingZoo environment, which rolls the dice itself.

    The agents ``player_0`` and ``player_1`` are p1 and p2. A win is rewarded with 1, and a loss
    with -1. A game cut short is a truncation. An action that the mask forbids raises
    :class:`~boardrules.IllegalActionError`, and changes nothing.

    ``unwrapped.position`` is the library's own state, and ``unwrapped.encoding`` is its
    :class:`~boardrules.adapters.Encoding`. ``state()`` is the observation of ``player_0``.

    ``reset(options={"position": ...})`` starts from a position or a state. It raises
    :class:`~boardrules.ValidationError` if that is invalid, or its game is over.

    :param name: ``smalte`` or ``smol-batl``.
    :param rules: The rules, or ``None`` for the defaults. Smol Batl gets a limit of 200 rounds if
        it has none.
    :param render_mode: ``ansi`` makes ``render()`` return a drawing, and ``human`` prints one after
        each step. ``None`` draws nothing.
    :returns: The environment. Call its ``reset`` first.
    :raises ValidationError: For an unknown name or mode, or another game's rules.

    >>> from boardrules.adapters import pettingzoo
    >>> env = pettingzoo.env("smalte")
    >>> env.reset(seed=1)
    >>> env.step(0)
    >>> env.agent_selection
    'player_1'
    """
    if render_mode not in (None, *_RENDER_MODES):
        raise ValidationError(unknown(render_mode, "render mode", _RENDER_MODES))
    return _Ordered(_Env(name, get_game(name).new_game(rules).rules, render_mode))


class _Ordered(OrderEnforcingWrapper[str, Any, Any]):  # type: ignore[misc]
    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        # The base class sets these first, and so would count a refused reset.
        self.env.reset(seed=seed, options=options)
        self._has_reset = self._has_updated = True

    def last(self, observe: bool = True) -> Any:
        # The base class looks up five attributes the slow way, at every step.
        return self.env.last(observe) if self._has_reset else super().last(observe)

    def __str__(self) -> str:
        return str(self.env)


class _Env(AECEnv[str, Any, Any]):  # type: ignore[misc]
    def __init__(self, name: str, rules: AnyRules, render_mode: str | None) -> None:
        super().__init__()
        game = get_game(name)
        self._name, self._rules = game.NAME, rules
        self._rng: Random | None = None  # Until it is seeded, a copy has no dice to share.
        self.encoding = encoding_of(game.with_limits(rules))
        self.metadata = {
            "name": f"boardrules_{self._name.replace('-', '_')}_v0",
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        self.render_mode = render_mode
        self.possible_agents = list(_AGENTS)
        actions, size = len(self.encoding.decisions), sum(self.encoding.layout.values())
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in _AGENTS}
        self.state_space = spaces.Box(0, 1, (size,), np.float32)
        self.observation_spaces = {
            agent: spaces.Dict(
                {
                    "observation": spaces.Box(0, 1, (size,), np.float32),
                    "action_mask": spaces.Box(0, 1, (actions,), np.int8),
                }
            )
            for agent in _AGENTS
        }

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        start = self._start(options.get("position") if isinstance(options, Mapping) else None)
        if seed is not None:
            seed = int(seed)
            self._rng = Random(seed if seed >= 0 else str(seed))  # Random drops a number's sign.
        self.encoding = encoding_of(start.rules)
        self.agents = list(_AGENTS)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in _AGENTS}
        self._cumulative_rewards = dict.fromkeys(_AGENTS, 0.0)
        self._arrive_at(start)

    def _start(self, position: object) -> StateOfGame:
        game = GAMES[self._name]
        if position is None:
            return game.new_game(game.with_limits(self._rules))
        # Other rules could deny that a game was cut short, and so hide the cause.
        is_over = is_state(position) and position.outcome
        start: StateOfGame = position if is_over else read_start(position, self._rules)
        if start.outcome:
            raise ValidationError(f"cannot start from a game that is over: {start.outcome}")
        return game.with_rules(start, game.with_limits(self._rules, start=start))

    def step(self, action: Any) -> None:
        if self.position.outcome:
            self._was_dead_step(action)
        else:
            self._arrive_at(GAMES[self._name].apply(self.position, self.encoding.action(action)))

    def _arrive_at(self, state: StateOfGame) -> None:
        game = GAMES[self._name]
        while state.is_chance:
            state = game.apply(state, game.sample_chance(state, self._rng or SystemRandom()))
        self.position = state
        outcome = state.outcome
        self.agent_selection = _AGENTS[state.to_move or 0]
        self.rewards = dict(zip(_AGENTS, payoffs(outcome), strict=True))
        self.truncations = dict.fromkeys(_AGENTS, bool(outcome and outcome.is_cut_short))
        self.terminations = dict.fromkeys(_AGENTS, bool(outcome and not outcome.is_cut_short))
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Any]:
        player = PLAYERS[_AGENTS.index(agent)]
        mask = np.zeros(len(self.encoding.decisions), np.int8)
        if player == self.position.to_move:
            mask[self.encoding.legal_numbers(self.position)] = 1
        return {"observation": self._seen_by(player), "action_mask": mask}

    def state(self) -> NDArray[np.float32]:
        return self._seen_by(Player.P1)  # Nothing is hidden, so one side's view is the whole.

    def _seen_by(self, player: Player) -> NDArray[np.float32]:
        return np.frombuffer(self.encoding._seen(self.position, player)).astype(np.float32)

    def render(self) -> str | None:
        text = GAMES[self._name].draw_text(self.position)
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""
