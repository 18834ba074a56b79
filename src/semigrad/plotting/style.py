"""The look of a figure. Nothing here touches pyplot, the backend or the global settings."""

from contextlib import AbstractContextManager
from typing import Any

import matplotlib as mpl
from cycler import cycler

from semigrad.plotting.palette import DASHES, PALETTES, SERIES, Theme


def style(theme: Theme = "light") -> AbstractContextManager[None]:
    """Return a context in which new figures take the project's look.

    Example:
        ```python
        with style():
            figure = matplotlib.figure.Figure()
            plot_curve(figure.subplots(), episodes, runs.steps)
        ```
    """
    colours = PALETTES[theme]
    ink, muted, grid, paper = (colours[role] for role in ("ink", "muted", "grid", "paper"))
    settings: Any = {
        "figure.figsize": (6.4, 3.6),
        "figure.constrained_layout.use": True,
        "figure.facecolor": paper,
        "font.size": 11,
        "text.color": ink,
        "axes.facecolor": "none",
        "axes.edgecolor": muted,
        "axes.labelcolor": ink,
        "axes.titlesize": "medium",
        "axes.titlelocation": "left",
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.axisbelow": True,
        "axes.grid": True,
        "axes.grid.axis": "y",
        "axes.prop_cycle": cycler(color=[colours[role] for role in SERIES], linestyle=DASHES),
        "grid.color": grid,
        "grid.linewidth": 0.6,
        "xtick.color": muted,
        "ytick.color": muted,
        "lines.linewidth": 1.8,
        "patch.edgecolor": ink,
        "hatch.color": paper,
        "legend.frameon": False,
        "legend.facecolor": paper,
        "legend.edgecolor": grid,
        "savefig.dpi": 200,
    }
    return mpl.rc_context(settings)
