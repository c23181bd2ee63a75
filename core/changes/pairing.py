"""Matching the parts of one version to those of the other."""

from collections.abc import Iterable
from operator import itemgetter
from typing import TypeVar

T = TypeVar("T")


def best_pairs(candidates: Iterable[tuple[tuple[float, ...], T, T]]) -> dict[T, T]:
    """From (rank, one, other). The highest rank chooses first, and nothing is paired twice."""
    pairs: dict[T, T] = {}
    taken = set()
    for _, one, other in sorted(candidates, key=itemgetter(0), reverse=True):
        if one not in pairs and other not in taken:
            pairs[one] = other
            taken.add(other)
    return pairs
