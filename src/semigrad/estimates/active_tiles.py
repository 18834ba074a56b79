"""Tile coding at its plainest, to read and to copy. `tiles()` lays out the same tiles."""

from typing import Any

import numpy as np

from semigrad.protocols import Indices, State, Vector


def active_tiles(state: State, low: Vector, high: Vector, tilings: int, across: int) -> list[int]:
    """Return the number of the tile that holds the state, in each tiling."""
    u = np.clip((np.array(state) - low) / (high - low), 0, 1)
    # Each variable shifts at its own rate, or the tilings would line up along a diagonal.
    odd = 2 * np.arange(len(u)) + 1  # 1, 3, 5, ...
    active = []
    for k in range(tilings):
        offset = (k * odd / tilings) % 1  # how far tiling k is shifted, in tiles
        tile = np.floor(across * u + offset).astype(int)
        # Read (k, *tile) as digits, in base across + 1: a shift reaches one more tile.
        number = k
        for digit in tile:
            number = number * (across + 1) + int(digit)
        active.append(number)
    return active


class TiledValues:
    """Action values from tile coding, with one weight for each tile and action."""

    def __init__(self, ranges: Any, actions: int, tilings: int, across: int) -> None:
        self.low, self.high = np.transpose(ranges)
        self.actions, self.tilings, self.across = actions, tilings, across
        self.size = actions * tilings * (across + 1) ** len(ranges)

    def encode(self, state: State) -> Indices:
        """Return the active tiles."""
        return np.array(active_tiles(state, self.low, self.high, self.tilings, self.across))

    def value(self, s: Indices, a: int, w: Vector) -> float:
        """Add up the active tiles' weights for this action. Tile i has w[actions * i + a]."""
        return w[self.actions * s + a].sum()  # s is the array of active tiles

    def gradient(self, s: Indices, a: int, w: Vector) -> Vector:
        """Return the features: ones at those weights."""
        x = np.zeros(self.size)
        x[self.actions * s + a] = 1
        return x
