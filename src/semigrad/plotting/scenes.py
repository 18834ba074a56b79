"""Pictures of a state. A scene is drawn once; `show` then moves only its `artists`."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, Polygon
from matplotlib.transforms import Affine2D

from semigrad.environments.cart_pole import ANGLE_LIMIT, TRACK_LIMIT
from semigrad.environments.mountain_car import GOAL, WALL
from semigrad.plotting.palette import PALETTES, Theme
from semigrad.protocols import State

# The outline of an arrow of length 1 that points right.
_ARROW = np.array([(0, 1), (5.5, 1), (5.5, 2.8), (10, 0), (5.5, -2.8), (5.5, -1), (0, -1)]) / 10


class _Cart:
    """A body on two wheels with an arrow for its push, one unit long and standing on (0, 0)."""

    def __init__(self, ax: Axes, theme: Theme) -> None:
        self.colours = colours = PALETTES[theme]
        self.place = Affine2D()
        outline = [(-0.5, 0.14), (0.5, 0.14), (0.5, 0.52), (-0.5, 0.52)]
        self.body = Polygon(outline, color=colours["muted"], lw=2, joinstyle="round")
        self.arrow = Polygon(_ARROW, fc=colours["push"], ec=colours["push-ink"], joinstyle="round")
        wheels = [Circle((x, 0.13), 0.13, fc=colours["ink"], lw=0) for x in (-0.28, 0.28)]
        self.artists: list = [self.body, *wheels, self.arrow]
        for part in self.artists:
            part.set(transform=self.place + ax.transData, clip_on=False, zorder=3)
            ax.add_artist(part)
        ax.set_aspect("equal")
        ax.set_axis_off()

    def _push(self, direction: int) -> None:
        self.arrow.set_visible(direction != 0)
        self.arrow.set_xy((0.72 * _ARROW + (0.62, 0.33)) * (direction, 1))


class CartPoleScene(_Cart):
    """The cart, its pole and the track.

    Args:
        ax: Where to draw.
        theme: The palette.
        reach: How much of the track to show on each side of its middle, in metres.
    """

    SHAPE = (6.0, 2.8)  # of a panel that holds the whole track and a line of text
    CART, POLE = 0.62, 1.3  # larger than life, to be seen on a phone

    def __init__(self, ax: Axes, theme: Theme = "light", reach: float = 3.0) -> None:
        super().__init__(ax, theme)
        colours = self.colours
        ax.set(xlim=(-reach, reach), ylim=(-0.25, 1.75))
        ends = [-TRACK_LIMIT, TRACK_LIMIT]
        ax.add_line(Line2D([-reach, reach], [0, 0], color=colours["grid"], lw=1.5))
        ax.add_line(Line2D(ends, [0, 0], color=colours["muted"], lw=1.5, marker="|", ms=12, mew=2))
        self.pole = Line2D([], [], lw=5, solid_capstyle="round", zorder=4, clip_on=False)
        self.hinge = Line2D([], [], marker="o", ms=3, mew=0, color=colours["paper"], zorder=5)
        self.artists += [ax.add_line(self.pole), ax.add_line(self.hinge)]

    def show(self, state: State, action: int | None = None) -> None:
        """Move to a state. The part that has passed its limit turns red."""
        x, _, theta, _ = state
        y = 0.52 * self.CART
        self.place.clear().scale(self.CART).translate(x, 0)
        self.body.set_color(self.colours["target" if abs(x) > TRACK_LIMIT else "muted"])
        self.pole.set_color(self.colours["target" if abs(theta) > ANGLE_LIMIT else "ink"])
        tip = x + self.POLE * math.sin(theta), y + self.POLE * math.cos(theta)
        self.pole.set_data([x, tip[0]], [y, tip[1]])
        self.hinge.set_data([x], [y])
        self._push(0 if action is None else 2 * action - 1)


class MountainCarScene(_Cart):
    """The car, its valley and the flag."""

    SHAPE = (6.0, 3.6)
    CAR, HEIGHT = 0.15, 0.33  # the hill is HEIGHT·sin(3x)

    def __init__(self, ax: Axes, theme: Theme = "light") -> None:
        super().__init__(ax, theme)
        colours = self.colours
        x = np.linspace(WALL - 0.1, GOAL + 0.15, 200)
        hill = self.HEIGHT * np.sin(3 * x)
        ax.set(xlim=(x[0], x[-1]), ylim=(-0.42, 0.56))
        ax.fill_between(x, -0.42, hill, color=colours["wash"], lw=0)
        ax.add_line(Line2D(x, hill, color=colours["muted"], lw=1.5))
        top = self.HEIGHT * math.sin(3 * GOAL) + 0.2
        ax.add_line(Line2D([GOAL, GOAL], [top - 0.2, top], color=colours["ink"], lw=1.5))
        flag = [(GOAL, top), (GOAL + 0.1, top - 0.035), (GOAL, top - 0.07)]
        ax.add_patch(Polygon(flag, color=colours["update"]))

    def show(self, state: State, action: int | None = None) -> None:
        """Move to a state. The car turns green at the flag."""
        x = state[0]
        slope = math.atan(3 * self.HEIGHT * math.cos(3 * x))
        self.place.clear().scale(self.CAR).rotate(slope).translate(x, self.HEIGHT * math.sin(3 * x))
        self.body.set_color(self.colours["update" if x >= GOAL else "muted"])
        self._push(0 if action is None else action - 1)
