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
        ranges, swings = len(self.edges) + 1, 2
        return ranges * swings * self.actions

    def encode(self, state: State) -> int:
        """Number the situation from the range that the angle is in, and the way that it swings."""
        _, _, theta, omega = state
        angle_range = 0  # counted from the left
        for edge in self.edges:
            if math.degrees(theta) >= edge:
                angle_range += 1
        swing = 1 if omega > 0 else 0
        return 2 * angle_range + swing  # two swings to each range

    def value(self, s: int, a: int, w: Vector) -> float:
        """Look up the pair's weight."""
        return w[s * self.actions + a]

    def gradient(self, s: int, a: int, w: Vector) -> Vector:
        """Return the pair's one-hot feature vector."""
        return indicator(w, s * self.actions + a)  # 1 at that place, and 0 elsewhere
