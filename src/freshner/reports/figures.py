"""The look that all figures share, and their way into a page or a paper."""

import io
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib
import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure

BLUE, ORANGE, GREY, INK = "#1f6aa5", "#c8641b", "#8a929b", "#1c2530"

_EMS_PER_TICK = 2.4
_LONGEST_CAPTION = 20
_ID = re.compile(r' id="|href="#|url\(#')

_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",  # Text stays text, and the browser finds a font for any script.
    "svg.hashsalt": "freshner",  # The same figure gives the same bytes.
    "text.parse_math": False,
    "figure.figsize": (5.4, 3.9),
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "legend.frameon": False,
    "figure.constrained_layout.use": True,
}
_PRINT: dict[Any, Any] = {
    "pdf.fonttype": 42,  # Embedded TrueType. Publishers refuse the default, Type 3.
    "figure.figsize": (3.03, 2.5),  # One column of a two-column paper: 7.7 cm.
    "font.size": 8,
    "axes.labelsize": 7.5,
    "xtick.labelsize": 7,
    "ytick.labelsize": 7,
    "legend.fontsize": 7,
    "lines.linewidth": 1,
    "lines.markersize": 4,
    "hatch.linewidth": 0.5,
}


@contextmanager
def styled(for_print: bool = False) -> Iterator[None]:
    with matplotlib.rc_context(_STYLE | _PRINT if for_print else _STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        yield


def blank() -> tuple[Figure, Axes]:
    figure = Figure()
    return figure, figure.subplots()


def by_period(periods: Sequence[str], measure: str) -> tuple[Figure, Axes]:
    figure, axes = blank()
    axes.set_xticks(*ticks(periods), rotation=35, ha="right", rotation_mode="anchor")
    axes.set(ylabel=measure)
    return figure, axes


def ems() -> float:
    """A figure's width over its font's size, which says how much writing fits across it."""
    return float(72 * matplotlib.rcParams["figure.figsize"][0] / matplotlib.rcParams["font.size"])


def ticks(periods: Sequence[str]) -> tuple[np.ndarray, list[str]]:
    places = np.arange(0, len(periods), -(-len(periods) // int(ems() / _EMS_PER_TICK)))
    return places, [caption(periods[place]) for place in places.tolist()]


def caption(text: str) -> str:
    """Users' text, short enough for an axis and with only characters that XML allows."""
    text = "".join(letter if letter.isprintable() else "\ufffd" for letter in text)
    return text if len(text) <= _LONGEST_CAPTION else f"{text[: _LONGEST_CAPTION - 1]}…"


def as_svg(figure: Figure) -> str:
    buffer = io.StringIO()
    figure.savefig(
        buffer, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type"))
    )
    return buffer.getvalue()


def as_pdf(figure: Figure) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format="pdf", metadata={"CreationDate": None})
    return buffer.getvalue()


def inline(svg: str, name: str) -> Markup:
    """For a page, in which no two ids may be the same. Matplotlib has escaped the text."""
    tags = re.sub(
        "<[^>]*>", lambda tag: _ID.sub(rf"\g<0>{name}-", tag[0]), svg[svg.index("<svg") :]
    )
    return Markup(tags)
