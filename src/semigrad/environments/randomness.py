"""Make the random numbers that an environment draws for itself follow a run's seed."""

import contextlib
import random
import threading
from collections import deque
from collections.abc import Iterator
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

LEAVES = (int, float, str, np.generic, np.ndarray, type, FunctionType, ModuleType, type(None))
_global_generators = threading.RLock()


@contextlib.contextmanager
def seeded_globals(seed: int, stream: tuple[int, ...] = ()) -> Iterator[None]:
    """Make code that draws from `np.random` or `random` follow the seed, then put both back."""
    with _global_generators:
        states = np.random.get_state(), random.getstate()
        words = np.random.SeedSequence(seed, spawn_key=(*stream, 0, 0)).generate_state(2).tolist()
        np.random.seed(words[0])
        random.seed(words[1])
        try:
            yield
        finally:
            np.random.set_state(states[0])
            random.setstate(states[1])


def reseed(env: Any, seed: int, stream: tuple[int, ...] = ()) -> None:
    """Seed every generator that an environment holds. Its copies would all draw the same."""
    for k, private in enumerate(generators(env)):
        seeds = np.random.SeedSequence(seed, spawn_key=(*stream, 1, k))
        if isinstance(private, np.random.Generator):
            private.bit_generator.state = type(private.bit_generator)(seeds).state
        else:
            private.seed(int(seeds.generate_state(1)[0]))


def generators(env: Any) -> Iterator[Any]:
    """Yield the random generators among an object's fields, however deep."""
    waiting, seen = deque([env]), {}
    while waiting:
        part = waiting.popleft()
        if isinstance(part, LEAVES) or id(part) in seen or hasattr(type(part), "seeds_itself"):
            continue
        seen[id(part)] = part  # kept alive, so that its id is not reused
        if isinstance(part, np.random.Generator | np.random.RandomState | random.Random):
            yield part
        elif isinstance(part, list | tuple | deque | dict):
            waiting.extend(part.values() if isinstance(part, dict) else part)
        else:
            if hasattr(type(part), "np_random"):  # Gymnasium makes it when it is first asked for
                waiting.append(part.np_random)
            with contextlib.suppress(TypeError):  # a lock or an open file
                waiting.append(object.__getstate__(part))  # its dictionary and its slots
