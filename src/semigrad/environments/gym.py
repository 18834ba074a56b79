"""A Gymnasium environment, seen as one of ours. Gymnasium is imported only when it is used."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from semigrad.protocols import MAX_STEPS, Ranges, State, Vector

MAX_VALUES = 256
UNBOUNDED = 1e30  # Gymnasium often writes "no bound" as the largest float32


class Gym:
    """Unlike our own environments this one holds its state, so each run needs its own copy."""

    def __init__(self, make: Callable[[], Any], name: str | None = None) -> None:
        """Look at the spaces of what `make` returns. `name` is its id, if the id alone makes it."""
        from gymnasium.spaces import Box, Discrete

        env = make()
        if not isinstance(env.action_space, Discrete):
            raise ValueError(f"env must have Discrete actions, but it has {env.action_space}")
        self.make, self.name, self.kind = make, name, type(env.unwrapped)
        self.actions, self.first_action = int(env.action_space.n), int(env.action_space.start)
        self.ranges = ranges_of(env.observation_space)
        self.flat = isinstance(env.observation_space, Box) and len(env.observation_space.shape) == 1
        self.limit = self.max_steps = getattr(env.spec, "max_episode_steps", None) or MAX_STEPS
        self.env: Any = None
        env.close()

    def __repr__(self) -> str:
        return self.name or self.kind.__name__

    def __deepcopy__(self, memo: Any) -> "Gym":
        fresh = object.__new__(Gym)
        vars(fresh).update(vars(self), env=None)
        return fresh

    def __del__(self) -> None:
        if getattr(self, "env", None) is not None:
            self.env.close()

    def reset(self, rng: np.random.Generator) -> State:
        """Start an episode. The first one seeds the environment."""
        seed = None
        if self.env is None:
            self.env, seed = self.make(), int(rng.random() * 2**31)
        self.max_steps = self.limit
        return flatten(self.env.reset(seed=seed)[0])

    def step(
        self, state: State, action: int, rng: np.random.Generator
    ) -> tuple[State, float, bool]:
        """Step the environment. Truncation brings the time limit forward to now."""
        result = self.env.step(action + self.first_action)
        if len(result) != 5:
            raise TypeError(
                f"env.step returned {len(result)} values; Gymnasium's five are supported: "
                "observation, reward, terminated, truncated, info"
            )
        observation, reward, terminated, truncated, _ = result
        if truncated:
            self.max_steps = 0
        state = np.array(observation, float) if self.flat else flatten(observation)
        return state, float(reward), bool(terminated)


def flatten(observation: Any) -> Vector:
    """Lay out an observation's numbers in a row."""
    if isinstance(observation, tuple) and not all(map(np.isscalar, observation)):
        return np.concatenate([flatten(part) for part in observation])
    return np.array(observation, float).ravel()


def ranges_of(space: Any) -> Ranges:
    """Find the range of each number in an observation."""
    from gymnasium import spaces

    match space:
        case spaces.Discrete():
            return (range(int(space.start), int(space.start) + int(space.n)),)
        case spaces.MultiDiscrete():
            return tuple(
                range(k, k + n) for k, n in zip(space.start.flat, space.nvec.flat, strict=True)
            )
        case spaces.MultiBinary():
            return (range(2),) * math.prod(space.shape)
        case spaces.Tuple():
            return tuple(part for inner in space for part in ranges_of(inner))
        case spaces.Box() if len(space.shape) < 3 and space.low.size <= MAX_VALUES:
            low = np.where(space.low > -UNBOUNDED, space.low, -np.inf).ravel().tolist()
            high = np.where(space.high < UNBOUNDED, space.high, np.inf).ravel().tolist()
            whole = space.low.dtype.kind in "iub"
            return tuple(
                range(int(a), int(b) + 1) if whole and b - a < MAX_VALUES else (a, b)
                for a, b in zip(low, high, strict=True)
            )
    raise ValueError(
        f"env has observations {space}; supported are Discrete, MultiDiscrete, MultiBinary, "
        f"a Box of up to {MAX_VALUES} numbers that is no image, and a Tuple of those"
    )
