"""Keeping a long-lived process's memory level."""

import ctypes
import sys

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8  # glibc's names
ARENAS = 2
SPARE_BYTES = 16_000_000  # kept for the next request, since asking the system again costs time
OWN_PAGES_FROM = 4_000_000  # bytes; so large a block goes back to the system as soon as it is freed


def return_freed_memory() -> None:
    """Left alone, glibc keeps what each thread has freed, and a worker grows with every large paper.

    Call it before any thread is started.
    """
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(M_ARENA_MAX, ARENAS)
        mallopt(M_TRIM_THRESHOLD, SPARE_BYTES)
        mallopt(M_MMAP_THRESHOLD, OWN_PAGES_FROM)
