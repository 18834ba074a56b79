"""Colours by role, for a light and a dark page."""

from typing import Literal

Theme = Literal["light", "dark"]

# All but `grid`, `wash` and `push` have AA contrast on `paper`, so they can colour text. Yellow
# can't on white: a `push` fill is outlined, and lettered, in `push-ink`.
# No two light values are equal, which lets `svg` tell the role from the colour.
_ROLES = {
    "paper": ("#ffffff", "#14171f"),
    "wash": ("#f2f4f8", "#1e232e"),
    "grid": ("#d9dde5", "#363d4d"),
    "muted": ("#5b6475", "#a3acbd"),
    "ink": ("#1c2230", "#e6e9f0"),
    "estimate": ("#1f5fc4", "#74aaff"),
    "target": ("#c62f2f", "#ff8a80"),
    "push": ("#f7c325", "#f2c230"),
    "push-ink": ("#856000", "#f7d567"),
    "update": ("#17773f", "#5fd08b"),
    "window": ("#12408f", "#a9cbff"),
    "orange": ("#b04e00", "#ffab5e"),
    "teal": ("#00747a", "#4fd0d0"),
    "purple": ("#8340b8", "#cfa0f7"),
    "rose": ("#b82d73", "#ff94c6"),
}
LIGHT = {role: light for role, (light, _) in _ROLES.items()}
DARK = {role: dark for role, (_, dark) in _ROLES.items()}
PALETTES: dict[Theme, dict[str, str]] = {"light": LIGHT, "dark": DARK}

# The roles and dashes that successive curves take, so that colour is never the only cue.
SERIES = ("estimate", "orange", "teal", "purple", "rose", "muted")
DASHES = ("-", (0, (4, 1.5)), (0, (1, 1.2)), (0, (5, 1.2, 1, 1.2)), (0, (2, 2)), (0, (8, 2)))


def css_variables(theme: Theme) -> str:
    """Return the declarations, such as `--sg-ink: #1c2230;`, that colour an exported SVG."""
    return " ".join(f"--sg-{role}: {colour};" for role, colour in PALETTES[theme].items())
