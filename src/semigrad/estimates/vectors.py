"""Vectors that are mostly zero. Compiled code stores them sparsely, with the same arithmetic."""

from typing import Any

import numpy as np

from semigrad.protocols import Vector


def indicator(w: Vector, active: Any, offset: int) -> Vector:
    """Return a vector like `w` with ones at `active + offset`: one index, or distinct indices."""
    x = np.zeros_like(w)
    x[active + offset] = 1.0
    return x


def empty_trace(w: Vector) -> Vector:
    """Return the eligibility trace with which an episode starts."""
    return np.zeros_like(w)
