"""Keeping a long-lived process's memory level."""

import ctypes
import sys

M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8  # glibc's names
ARENAS = 2
OWN_PAGES_FROM = 512 * 1024  # bytes


def return_freed_memory() -> None:
    """Left alone, glibc keeps what each thread has freed, and a worker grows with every large paper.

    Call it before any thread is started.
    """
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(M_ARENA_MAX, ARENAS)
        mallopt(M_MMAP_THRESHOLD, OWN_PAGES_FROM)
