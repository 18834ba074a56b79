"""Tile coding (Sutton and Barto, section 9.5.4)."""

from dataclasses import dataclass

import numpy as np

from semigrad.estimates.linear import Binary
from semigrad.protocols import Indices, State, Vector


@dataclass(frozen=True)
class Tiles(Binary):
    """Several grids, shifted against each other. A state activates one tile in each.

    Attributes:
        low: Where each state variable's range starts. A value outside it counts as at its end.
        width: How wide each range is.
        tiles: How many tiles span the range, by state variable and tiling.
        shifts: How far the tiling is shifted, in tiles, by state variable and tiling.
        strides: How many weights apart neighbouring tiles are, by state variable and tiling.
        firsts: The first weight of each tiling.
    """

    low: Vector
    width: Vector
    tiles: Vector
    shifts: Vector
    strides: Indices
    firsts: Indices

    def encode(self, state: State) -> Indices:
        """Find the active tile of each tiling."""
        s = np.empty(len(self.firsts), np.int64)
        for k in range(len(s)):
            s[k] = self.firsts[k]
        for d in range(len(state)):
            along = min(max((state[d] - self.low[d]) / self.width[d], 0.0), 1.0)
            for k in range(len(s)):
                s[k] += int(along * self.tiles[d, k] + self.shifts[d, k]) * self.strides[d, k]
        return s
