"""Saving figures, alike from run to run."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from typing import Any

import pandas as pd

from dlwreport.report.exhibits import Figure
from dlwreport.report.quarto import no_font_has

WIDTH_INCHES = 6.5
_STYLE = {
    "font.family": "DejaVu Sans",
    "font.size": 9,
    "axes.titlesize": 9,
    "axes.titleweight": "bold",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "grid.color": "#E4E4E4",
    "axes.formatter.useoffset": False,
    "figure.constrained_layout.w_pad": 0.08,
    "svg.hashsalt": "dlwreport",
    # A dollar sign in a user's label is not mathematics.
    "text.parse_math": False,
}


@contextmanager
def _styled() -> Iterator[None]:
    import matplotlib.style
    import seaborn as sns

    with matplotlib.style.context(["default", dict(sns.axes_style("whitegrid")), _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "There are no gridspecs")
        yield


def drawn(figure: Figure) -> Any:
    """As a matplotlib Figure."""
    with _styled():
        return _laid_out(figure)


def pictures(figure: Figure, suffixes: Sequence[str]) -> dict[str, bytes]:
    """The figure's files, by name."""
    import matplotlib

    with _styled():
        warnings.filterwarnings("error", "Glyph .* missing from")
        try:
            return _saved(figure, suffixes)
        except UserWarning as missing:
            if "png" in suffixes:
                raise no_font_has(chr(int(str(missing).split()[1]))) from None
            # Left as text, the label is drawn with the fonts of the browser or of Typst.
            with matplotlib.rc_context({"svg.fonttype": "none"}), warnings.catch_warnings(action="ignore"):
                return _saved(figure, suffixes)


def load_libraries() -> None:
    """They take longer to load than a report's figures to draw."""
    pictures(Figure("", "", "", pd.DataFrame(), lambda canvas, _: canvas.subplots()), ["svg"])


def _laid_out(figure: Figure) -> Any:
    import matplotlib.figure
    from matplotlib.layout_engine import ConstrainedLayoutEngine

    canvas = matplotlib.figure.Figure((WIDTH_INCHES, figure.height), layout="constrained")
    figure.draw(canvas, figure.data)
    # Laid out once here, the figure is not drawn an extra time for each file.
    ConstrainedLayoutEngine().execute(canvas)
    canvas.set_layout_engine(None)
    return canvas


def _saved(figure: Figure, suffixes: Sequence[str]) -> dict[str, bytes]:
    canvas, files = _laid_out(figure), {}
    for suffix in suffixes:
        canvas.savefig(file := BytesIO(), format=suffix, dpi=200, metadata=_without_stamps(suffix))
        files[f"{figure.name}.{suffix}"] = file.getvalue()
    return files


def _without_stamps(suffix: str) -> dict[str, None]:
    return dict.fromkeys(("Date", "Creator", "Format", "Type") if suffix == "svg" else ("Software",))
