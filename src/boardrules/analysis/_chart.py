"""A comparison as a picture."""

import io
import textwrap
from pathlib import Path

from boardrules._core._errors import ValidationError
from boardrules._core._extras import extra
from boardrules._core._words import listed
from boardrules._registry import get_game
from boardrules.analysis._compare import Comparison
from boardrules.analysis._wording import conditions, spell, title, verdict
from boardrules.records._files import StrPath, write_file

SUFFIXES = (".png", ".svg", ".pdf")


def plot(comparison: Comparison, path: StrPath) -> None:
    """Save a chart of the figures and their intervals. The suffix is .png, .svg or .pdf.

    :raises ImportError: without the ``analysis`` extra.
    """
    if Path(path).suffix.lower() not in SUFFIXES:
        raise ValidationError(f"a chart is saved as a {listed(SUFFIXES)} file")
    with extra("analysis"):
        from matplotlib.figure import Figure

    def literal(text: str) -> str:
        return textwrap.fill(text, 110).replace("$", r"\$")  # Matplotlib reads $...$ as math.

    chart = Figure(figsize=(9.5, 2.0 + 0.5 * len(comparison.figures)), layout="constrained")
    rates = [figure for figure in comparison.figures if not figure.unit]
    means = [figure for figure in comparison.figures if figure.unit]
    panels = chart.subplots(2, 1, height_ratios=[len(rates), len(means)])
    for axes, figures, scale in zip(panels, (rates, means), (100, 1), strict=True):
        for row, figure in enumerate(figures):
            sides = (
                (figure.base, -0.16, "o", "#0072b2", comparison.base),
                (figure.changed, 0.16, "D", "#d55e00", comparison.changed),
            )
            for found, shift, marker, color, name in sides:
                if found:
                    reach = [
                        [scale * (found.value - found.low)],
                        [scale * (found.high - found.value)],
                    ]
                    axes.errorbar(
                        scale * found.value,
                        row + shift,
                        xerr=reach,
                        fmt=marker,
                        color=color,
                        capsize=3,
                        markersize=5,
                        label=None if row else literal(name),
                    )
            axes.text(
                1.02,
                row,
                f"{spell(figure.difference, figure.unit, signed=True)}\n{verdict(figure)}".strip(),
                transform=axes.get_yaxis_transform(),
                va="center",
                fontsize=9,
                fontweight="bold" if verdict(figure) == "differs" else "normal",
            )
        axes.set_yticks(range(len(figures)), [title(figure) for figure in figures])
        axes.set_ylim(len(figures) - 0.5, -0.5)
        axes.grid(axis="x", alpha=0.3)
        axes.spines[["top", "right"]].set_visible(False)
    panels[0].set(xlim=(-2, 102), xlabel="percent of games")
    panels[0].text(1.02, 1, "difference", transform=panels[0].transAxes, va="bottom")
    panels[0].legend(loc="lower left", bbox_to_anchor=(0, 1), frameon=False)
    chart.suptitle(f"{get_game(comparison.game).TITLE}: two sets of rules, with 95% intervals")
    chart.supxlabel(literal(f"{conditions(comparison)} {comparison.caveat or ''}"), fontsize=9)
    chart.savefig(image := io.BytesIO(), format=Path(path).suffix[1:].lower(), dpi=130)
    write_file(path, image.getvalue())
