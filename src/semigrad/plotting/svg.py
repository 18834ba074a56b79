"""One SVG for both themes."""

import io
import re

import matplotlib as mpl
from matplotlib.figure import Figure

from semigrad.plotting.palette import LIGHT
from semigrad.plotting.style import style

_ROLE_OF = {colour: role for role, colour in LIGHT.items()}


def svg(figure: Figure, name: str = "figure") -> str:
    """Return a figure drawn in the light palette as an `<svg>` element to put in a page.

    Each palette colour becomes `var(--sg-ROLE, light value)` and the font `var(--sg-font, ...)`,
    so the page's theme recolours it. Text stays text, and the background is transparent.

    Args:
        figure: The figure.
        name: Keeps its ids apart from those of other figures in the page.
    """
    file = io.StringIO()
    with style(), mpl.rc_context({"svg.fonttype": "none", "svg.hashsalt": name}):
        figure.savefig(file, format="svg", facecolor="none")
    text = file.getvalue()
    text = text[text.index("<svg") :]
    # Matplotlib's style sheet would apply to the whole page, and its group ids would repeat.
    text = re.sub(r"<metadata>.*?</metadata>|<style.*?</style>", "", text, flags=re.DOTALL)
    text = re.sub(r'<g id="[\w.]+_\d+"', "<g", text)
    text = text.replace("<svg", '<svg stroke-linejoin="round"', 1)
    text = re.sub(r' (style|d|x|y)="([^"]*)"', _rewrite_attribute, text)
    return re.sub(r">\s*\n\s*<", "><", text).strip()


def _rewrite_attribute(match: re.Match[str]) -> str:
    name, value = match.groups()
    if name == "style":
        value = re.sub(r"#[0-9a-f]{6}\b", _variable, value)
        value = re.sub(r"'DejaVu Sans'[^;]*", "var(--sg-font, sans-serif)", value)
    else:  # a hundredth of a point is fine enough
        value = " ".join(re.sub(r"(\.\d\d)\d+", r"\1", value).split())
    return f' {name}="{value}"'


def _variable(match: re.Match[str]) -> str:
    colour = match[0]
    return f"var(--sg-{_ROLE_OF[colour]}, {colour})" if colour in _ROLE_OF else colour
