"""Vectors, apart from any index."""

import numpy as np


def are_alike(one: bytes, other: bytes) -> bool:
    """Whether one model can have made both vectors of a text, perhaps on two machines."""
    mine, theirs = np.frombuffer(one, "<f4"), np.frombuffer(other, "<f4")
    return len(mine) == len(theirs) and float(mine @ theirs) > 0.98
