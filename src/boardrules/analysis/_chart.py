"""Results as pictures."""

import io
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from boardrules._core.errors import ValidationError
from boardrules._core.importing import extra
from boardrules._core.language import listed, printable, quote
from boardrules._core.player import Player
from boardrules._registry import get_game
from boardrules.analysis._measuring import wording
from boardrules.analysis._measuring.compare import DIFFERS, Comparison, Panel
from boardrules.analysis._measuring.figures import unit_of
from boardrules.analysis._measuring.intervals import Estimate
from boardrules.analysis._measuring.simulate import Simulation
from boardrules.analysis._measuring.sweep import Sweep, label_of
from boardrules.analysis._weighing.review import Review
from boardrules.analysis._weighing.wording import describe_review
from boardrules.records._files import StrPath, write_file

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure, SubFigure

SUFFIXES = (".png", ".svg", ".pdf")
_BLUE, _ORANGE, _GREEN = "#0072b2", "#d55e00", "#009e73"
_MARKERS = {_BLUE: "o", _ORANGE: "D", _GREEN: "s"}


def plot(comparison: Comparison | Panel | Simulation | Sweep | Review, path: StrPath) -> None:
    r"""Save a chart of a result.

    :param comparison: What :func:`compare`, :func:`panel`, :func:`simulate`, :func:`sweep` or
        :func:`review` returned.
    :param path: The file to write. Its suffix chooses the format: ``.png``, ``.svg`` or ``.pdf``.
    :raises ValidationError: For any other suffix or result.
    :raises ImportError: Without the ``analysis`` extra.
    :raises OSError: If the file cannot be written.

    >>> from boardrules import Record, analysis
    >>> record = Record.loads("game: smalte\nrows: 2\ncolumns: 2\nroll 3\npaint a1")
    >>> analysis.plot(analysis.review(record), "chances.svg")
    """
    write_file(path, image_of(comparison, Path(path).suffix))


def image_of(result: Comparison | Panel | Simulation | Sweep | Review, suffix: str) -> bytes:
    """Draw a chart. It has no date and no random ids, so the same result gives the same bytes."""
    suffix = suffix.lower()
    if suffix not in SUFFIXES:
        raise ValidationError(f"a chart is saved as a {listed(SUFFIXES)} file")
    with extra("analysis"):
        from matplotlib import rc_context
        from matplotlib.figure import Figure
    chart = Figure(layout="constrained")
    match result:
        case Comparison() | Panel():
            parts = result.comparisons if isinstance(result, Panel) else (result,)
            chart.set_size_inches(9.5, len(parts) * (2.6 + 0.5 * len(parts[0].figures)))
            for part, frame in zip(
                parts, chart.subfigures(len(parts), squeeze=False).flat, strict=True
            ):
                _draw_comparison(frame, part)
        case Simulation():
            _draw_simulation(chart, result)
        case Sweep():
            _draw_sweep(chart, result)
        case Review():
            _draw_review(chart, result)
        case _:
            raise ValidationError(f"expected a result to chart, not {quote(result)}")
    undated = {"CreationDate" if suffix == ".pdf" else "Date": None}
    with rc_context({"svg.hashsalt": "boardrules"}):
        image = io.BytesIO()
        chart.savefig(image, format=suffix[1:], dpi=130, metadata=undated)
    return image.getvalue()


def _literal(*texts: str | None, width: int = 110) -> str:
    """Escape what XML forbids, what the fonts lack, and ``$``, which Matplotlib reads as math."""
    from matplotlib.font_manager import FontProperties, findfont, get_font

    families = FontProperties().get_family()
    fonts = [get_font(findfont(FontProperties(family=[family]))) for family in families]
    shown = "".join(
        c if any(font.get_char_index(ord(c)) for font in fonts) else ascii(c)[1:-1]
        for c in printable(" ".join(filter(None, texts)))
    )
    return textwrap.fill(shown, width).replace("$", r"\$")


def _mark(
    axes: "Axes", found: Estimate, y: float, scale: int, color: str, label: str | None = None
) -> None:
    x, marker = scale * found.value, _MARKERS[color]
    margin = [[scale * (found.value - found.low)], [scale * (found.high - found.value)]]
    axes.errorbar(x, y, xerr=margin, fmt=marker, color=color, capsize=3, markersize=5, label=label)


def _rule(axes: "Axes", labels: Sequence[str], is_share: bool) -> None:
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.grid(axis="x", alpha=0.3)
    axes.spines[["top", "right"]].set_visible(False)
    if is_share:
        axes.set(xlim=(-2, 102), xlabel="percent of games")


def _beside(axes: "Axes", row: float, text: str, *, bold: bool = False) -> None:
    weight, place = "bold" if bold else "normal", axes.get_yaxis_transform()
    axes.text(1.02, row, text, transform=place, va="center", fontsize=9, fontweight=weight)


def _draw_comparison(frame: "SubFigure", comparison: Comparison) -> None:
    rates = [figure for figure in comparison.figures if not figure.unit]
    rates.sort(key=lambda figure: not wording.is_score(figure.name))
    means = [figure for figure in comparison.figures if figure.unit]
    panels = frame.subplots(2, 1, height_ratios=[len(rates), len(means)])
    for axes, figures, scale in zip(panels, (rates, means), (100, 1), strict=True):
        for row, figure in enumerate(figures):
            sides = (
                (figure.base, -0.16, _BLUE, comparison.base),
                (figure.changed, 0.16, _ORANGE, comparison.changed),
            )
            for found, shift, color, name in sides:
                if found:
                    _mark(axes, found, row + shift, scale, color, None if row else _literal(name))
            _beside(axes, row, wording.difference_in(figure), bold=figure.verdict == DIFFERS)
        _rule(axes, [_literal(wording.title(f.name, f.unit)) for f in figures], scale == 100)
    panels[0].text(1.02, 1, "difference", transform=panels[0].transAxes, va="bottom")
    panels[0].legend(loc="lower left", bbox_to_anchor=(0, 1), frameon=False)
    frame.suptitle(f"{get_game(comparison.game).TITLE}: two sets of rules, with 95% intervals")
    frame.supxlabel(_literal(wording.describe_comparison(comparison)), fontsize=9)


def _draw_simulation(chart: "Figure", simulation: Simulation) -> None:
    game, figures = get_game(simulation.game), wording.distinct(simulation.figures)
    rates = [name for name in figures if not unit_of(game, name)]
    means = [name for name in figures if unit_of(game, name)]
    chart.set_size_inches(9.5, 2 + 0.24 * len(figures))
    groups = [names for names in (rates, means) if names]
    panels = chart.subplots(len(groups), 1, height_ratios=[*map(len, groups)], squeeze=False)
    for axes, names in zip(panels.flat, groups, strict=True):
        for row, name in enumerate(names):
            _mark(axes, figures[name], row, 100 if names is rates else 1, _BLUE)
            _beside(axes, row, wording.spell(figures[name], unit_of(game, name)))
        titles = [_literal(wording.title(name, unit_of(game, name))) for name in names]
        _rule(axes, titles, names is rates)
    chart.suptitle(f"{game.TITLE}, with 95% intervals")
    chart.supxlabel(_literal(wording.describe_simulation(simulation)), fontsize=9)


def _draw_sweep(chart: "Figure", sweep: Sweep) -> None:
    scores = [wording.scores_of(simulation.figures) for simulation in sweep.simulations]
    names = list({name: None for found in scores for name in found})
    chart.set_size_inches(9.5, 2.6 + 0.2 * max(2, len(names)) * len(scores))
    axes = chart.subplots()
    axes.axvline(50, color="gray", linewidth=0.8)
    for place, (name, color) in enumerate(zip(names, _MARKERS, strict=False)):
        shift, label = 0.28 * (place - (len(names) - 1) / 2), wording.title(name, None)
        for row, found in enumerate(scores):
            if name in found:
                _mark(axes, found[name], row + shift, 100, color, label)
                _beside(axes, row + shift, wording.spell(found[name], None))
                label = ""
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1), frameon=False, ncols=len(names))
    labels, are_alike = [], len({*map(wording.players_of, sweep.simulations)}) == 1
    for setting, result in zip(sweep.settings, sweep.simulations, strict=True):
        short, bots = result.figures["cut_short"].value, wording.players_of(result)
        more = f"({short:.1%} cut short)" if short else None, None if are_alike else f"({bots})"
        labels.append(_literal(label_of(setting), *more, width=40))
    _rule(axes, labels, False)
    axes.set_xlabel("score in percent, with a draw or a game cut short counting half; 50 is fair")
    chart.suptitle(f"{get_game(sweep.simulations[0].game).TITLE}, with 95% intervals")
    chart.supxlabel(_literal(wording.describe_sweep(sweep)), fontsize=9)


def _draw_review(chart: "Figure", review: Review) -> None:
    chart.set_size_inches(9.5, 4.5)
    axes = chart.subplots()
    axes.axhline(50, color="gray", linewidth=0.8)
    found = review.points.values()
    margin = [[100 * (e.value - e.low) for e in found], [100 * (e.high - e.value) for e in found]]
    axes.errorbar(
        [*review.points], [100 * e.value for e in found], margin, fmt=".:", color="#333", capsize=3
    )
    for player, (color, marker) in zip(Player, _MARKERS.items(), strict=False):
        if own := [step for step in review.costliest() if step.player is player]:
            places = [step.number for step in own], [100 * (step.after or 0) for step in own]
            axes.plot(*places, marker, color=color, label=f"a confirmed mistake of {player}")
            axes.legend(frameon=False)
    axes.set(xlabel="actions played", ylabel="p1's expected score, in percent", ylim=(-2, 102))
    axes.locator_params(axis="x", integer=True)
    axes.spines[["top", "right"]].set_visible(False)
    chart.suptitle(f"{get_game(review.game).TITLE}: the chances over the game, where measured")
    chart.supxlabel(_literal(describe_review(review), review.caveat), fontsize=9)
