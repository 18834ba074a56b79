"""The cart-pole's situations: a range of the pole's angle, and the way that it swings."""

import math
from dataclasses import dataclass

from semigrad.estimates.vectors import indicator
from semigrad.protocols import State, Vector


@dataclass(frozen=True)
class Situations:
    """One weight for each situation and push.

    Attributes:
        edges: The inner edges of the angle's ranges, in degrees.
    """

    edges: tuple[float, ...] = (-8.0, -4.0, 0.0, 4.0, 8.0)
    actions = 2

    @property
    def size(self) -> int:
        """The number of weights."""
        return 4 * (len(self.edges) + 1)

    def encode(self, state: State) -> int:
        """Number the situation: twice the angle's range, plus 1 for a swing to the right."""
        s = int(state[3] > 0)
        for edge in self.edges:
            s += 2 * (math.degrees(state[2]) >= edge)
        return s

    def value(self, s: int, a: int, w: Vector) -> float:
        """Look up the pair's weight."""
        return w[2 * s + a]

    def gradient(self, s: int, a: int, w: Vector) -> Vector:
        """Return the pair's one-hot feature vector."""
        return indicator(w, 2 * s, a)
