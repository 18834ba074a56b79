"""The cart-pole of Barto, Sutton and Anderson, with Gymnasium's constants."""

import math
from dataclasses import dataclass

import numpy as np

from semigrad.protocols import MAX_STEPS, State

GRAVITY, FORCE, DT = 9.8, 10.0, 0.02
CART_MASS, POLE_MASS, HALF_POLE = 1.0, 0.1, 0.5
TRACK_LIMIT, ANGLE_LIMIT = 2.4, math.radians(12)


@dataclass(frozen=True)
class CartPole:
    """Keep a pole upright by pushing its cart left (0) or right (1). Every step pays 1.

    A state is the cart's position and velocity, then the pole's angle and angular velocity.

    Attributes:
        max_steps: The time limit.
    """

    max_steps: int = MAX_STEPS
    actions = 2
    ranges = ((-TRACK_LIMIT, TRACK_LIMIT), (-3.0, 3.0), (-ANGLE_LIMIT, ANGLE_LIMIT), (-3.5, 3.5))

    def reset(self, rng: np.random.Generator) -> State:
        """Start almost upright and almost at rest."""
        x = rng.uniform(-0.05, 0.05)
        v = rng.uniform(-0.05, 0.05)
        theta = rng.uniform(-0.05, 0.05)
        omega = rng.uniform(-0.05, 0.05)
        return x, v, theta, omega

    def step(
        self, state: State, action: int, rng: np.random.Generator
    ) -> tuple[State, float, bool]:
        """Advance by one step of explicit Euler."""
        x, v, theta, omega = state
        g, m, l, M = GRAVITY, POLE_MASS, HALF_POLE, CART_MASS + POLE_MASS  # noqa: E741
        F = FORCE if action == 1 else -FORCE
        sin, cos = math.sin(theta), math.cos(theta)

        # The push plus the pole's centrifugal force, over the total mass.
        p = (F + m * l * omega * omega * sin) / M
        # The 4/3 comes from the inertia of a uniform rod.
        omega_dot = (g * sin - p * cos) / (l * (4 / 3 - m / M * cos * cos))
        v_dot = p - m / M * l * omega_dot * cos

        x = x + DT * v
        v = v + DT * v_dot
        theta = theta + DT * omega
        omega = omega + DT * omega_dot

        terminal = abs(x) > TRACK_LIMIT or abs(theta) > ANGLE_LIMIT
        return (x, v, theta, omega), 1.0, terminal
