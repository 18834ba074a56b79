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
        x, v, theta, omega = rng.random(), rng.random(), rng.random(), rng.random()
        return 0.1 * x - 0.05, 0.1 * v - 0.05, 0.1 * theta - 0.05, 0.1 * omega - 0.05

    def step(
        self, state: State, action: int, rng: np.random.Generator
    ) -> tuple[State, float, bool]:
        """Advance by one step of explicit Euler."""
        x, v, theta, omega = state
        sin, cos, mass = math.sin(theta), math.cos(theta), CART_MASS + POLE_MASS
        lever = POLE_MASS * HALF_POLE / mass
        ease = 1 / (4 / 3 * HALF_POLE - lever * cos * cos)  # divide early: it needs no action
        push = FORCE / mass * (2 * action - 1) + lever * omega * omega * sin
        turn = (GRAVITY * sin - cos * push) * ease
        slide = push - lever * cos * turn
        x, v, theta, omega = x + DT * v, v + DT * slide, theta + DT * omega, omega + DT * turn
        return (x, v, theta, omega), 1.0, abs(x) > TRACK_LIMIT or abs(theta) > ANGLE_LIMIT
