"""A Gymnasium environment, seen as one of ours. Gymnasium is imported only when it is used."""

import copy
import dataclasses
import functools
import sys
from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np

from semigrad.environments.copies import Copier, layers
from semigrad.environments.randomness import reseed, seeded_globals
from semigrad.environments.spaces import check_observation, flatten, ranges_of
from semigrad.protocols import MAX_STEPS, State

OPENING_STEPS = 100


class Gym:
    """Unlike our own environments this one holds its state, so each run needs its own copy.

    Attributes:
        opening: What a new one does under fixed random actions, to tell when one has changed.
        remembers: Whether playing that opening is enough to change it.
        normalises: Whether it keeps running statistics in the way of Gymnasium's wrappers.
    """

    seeds_itself = True  # in `reset`. Its copies share `make`, which `reseed` must leave alone

    def __init__(self, make: Callable[[], Any], name: str | None = None) -> None:
        """Look at what `make` returns. `name` is its id, if the id alone makes it."""
        from gymnasium.spaces import Discrete
        from gymnasium.wrappers import TimeLimit

        with seeded_globals(0):
            env = make()
        if not isinstance(env.action_space, Discrete):
            raise ValueError(f"env must have Discrete actions, but it has {env.action_space}")
        self.make, self.name, self.kind = make, name, type(env.unwrapped)
        self.spec = env.spec and (env.spec.id, env.spec.kwargs)
        self.actions, self.first_action = int(env.action_space.n), int(env.action_space.start)
        self.ranges, shape = ranges_of(env.observation_space), env.observation_space.shape
        self.flat = shape is not None and len(shape) < 2
        # Read from the wrappers, as `env.spec` is cached and may be out of date.
        limits = [layer._max_episode_steps for layer in layers(env) if isinstance(layer, TimeLimit)]
        self.limit = self.max_steps = int(min([*limits, sys.maxsize])) if limits else MAX_STEPS
        self.normalises = bool(normalisers(env))
        self.opening = opening(env)
        self.remembers = opening(env) != self.opening
        self.env: Any = None
        env.close()

    def __repr__(self) -> str:
        return self.name or self.kind.__name__

    def __deepcopy__(self, memo: Any) -> "Gym":
        fresh = object.__new__(Gym)
        vars(fresh).update(vars(self), env=None, max_steps=self.limit)
        return fresh

    def __del__(self) -> None:
        if getattr(self, "env", None) is not None:
            self.env.close()

    def reset(self, rng: np.random.Generator) -> State:
        """Start an episode. The first one seeds the environment."""
        seed = None
        if self.env is None:
            self.env, seed = self.make(), int(rng.random() * 2**31)
            reseed(self.env, seed)
        self.max_steps = self.limit
        return flatten(self.env.reset(seed=seed)[0])

    def step(
        self, state: State, action: int, rng: np.random.Generator
    ) -> tuple[State, float, bool]:
        """Step the environment. Truncation brings the time limit forward to now."""
        result = self.env.step(action + self.first_action)
        try:
            observation, reward, terminated, truncated, _ = result
            if truncated:
                self.max_steps = 0
            state = np.array(observation, float, ndmin=1) if self.flat else flatten(observation)
            if len(state) != len(self.ranges):
                raise ValueError("the observation changed its size")
            return state, float(reward), bool(terminated)
        except (TypeError, ValueError):
            check_step(result, self.env.observation_space)
            raise

    def carried(self) -> "Gym | None":
        """Return the environment on which to evaluate a run, if learning has changed it."""
        if self.env is None or (not self.remembers and opening(self.env) == self.opening):
            return None
        for layer in normalisers(self.env):
            layer.update_running_mean = False
        learned = copy.deepcopy(self)
        try:
            learned.make = Copier(self.env)
        except TypeError as error:
            learned.make = functools.partial(refuse_evaluation, str(error).partition(":")[0])
        return learned


def refuse_evaluation(cause: str) -> NoReturn:
    """Stand in for an environment that changed during learning and could not be kept."""
    raise ValueError(
        f"env changed during learning, and that is lost, as {cause}. "
        "To evaluate on another, pass it as env="
    )


def normalisers(env: Any) -> list[Any]:
    """Return the wrappers that are still updating their running statistics."""
    return [layer for layer in layers(env) if getattr(layer, "update_running_mean", False)]


def opening(env: Any) -> bytes:
    """Play some steps from a fixed seed, check the form of each, and return all their numbers."""
    rng, actions, over = np.random.default_rng(0), env.action_space, True
    numbers: list[Any] = []
    with seeded_globals(0):
        reseed(env, 0)
        for t in range(OPENING_STEPS):
            if over:
                result = env.reset(seed=None if t else 0)
                check_reset(result, env.observation_space)
                numbers += [*flatten(result[0])]
            result = env.step(int(actions.start + rng.integers(actions.n)))
            check_step(result, env.observation_space)
            over = result[2] or result[3]
            numbers += [*flatten(result[0]), *result[1:4]]
    return np.array(numbers, float).tobytes()


def check_reset(result: Any, space: Any) -> None:
    """Refuse what `reset` returned unless it follows Gymnasium's interface."""
    paired = isinstance(result, tuple | list) and len(result) == 2
    if not (paired and isinstance(result[1], dict | None)):
        raise TypeError(
            f"env.reset must return (observation, info), not {result!r}. "
            "If that is the observation, as in the old gym, return it with an empty dict"
        )
    check_observation(result[0], space)
    if space.shape and np.ndim(result[0]) == 0:
        raise TypeError(
            f"env gave the bare number {result[0]!r} as an observation, but {space} holds arrays: "
            "return np.array([x])"
        )


def check_step(result: Any, space: Any) -> None:
    """Refuse what `step` returned unless it follows Gymnasium's interface."""
    if not isinstance(result, tuple | list) or len(result) != 5:
        found = f"{len(result)} values" if isinstance(result, tuple | list) else repr(result)
        raise TypeError(
            f"env.step returned {found}; Gymnasium's five are supported: "
            "observation, reward, terminated, truncated, info"
        )
    check_observation(result[0], space)
    check_single(reward=result[1], terminated=result[2], truncated=result[3])


def check_single(**returned: Any) -> None:
    """Refuse a part of a step's result that is not one number or truth value."""
    for name, value in returned.items():
        if np.ndim(value) or not hasattr(value, "__float__"):
            raise TypeError(f"env.step must give {name} as a single value, not {value!r}")


class SavedId(str):
    """An id that was read from a file. A module that it names is never imported on its word."""


def from_id(name: str) -> Gym:
    """Look an id up here, so that other processes need not have it registered."""
    import gymnasium

    module, colon, _ = name.strip().rpartition(":")
    if isinstance(name, SavedId) and colon and module not in sys.modules:
        raise ValueError(
            f"the file's environment is {name}, and a file may not import a module: "
            f"import {module} first, or pass env={str(name)!r}"
        )
    try:
        spec = gymnasium.make(name.strip()).spec
    except (gymnasium.error.Error, ModuleNotFoundError) as error:
        raise ValueError(f"env {name!r} cannot be made: {error}") from None
    assert spec is not None
    # Two wrappers fewer on every step: `opening` does their work, and we always reset first.
    spec = dataclasses.replace(spec, disable_env_checker=True, order_enforce=False)
    return Gym(functools.partial(gymnasium.make, spec), module + colon + spec.id)
