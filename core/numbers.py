"""Printed numbers that were held against each other."""

from typing import Literal

from core.manuscript import Quote
from core.records import Record

Verdict = Literal["consistent", "inconsistent", "decision_error", "unchecked"]
FLAGGED: tuple[Verdict, ...] = ("inconsistent", "decision_error")
TOO_EXTREME = "These numbers are too extreme to compute with."


class CheckedNumber(Record):
    verdict: Verdict
    quote: Quote
    note: str  # the verdict's reason, in a sentence for the author


class Statistic(CheckedNumber):
    test: str  # t, F, r, rho, chi2, z, Q or H
    value: float
    # A decision error that no one-tailed or corrected reading explains; only these count towards the cap.
    unexplained: bool = False
    df: tuple[float, ...] = ()
    printed_p: str = ""  # "= 0.028", "< 0.001" or "ns"
    # The least and the greatest p that the printed statistic allows, to three significant digits.
    recomputed: tuple[float, float] | None = None


class Granularity(CheckedNumber):
    test: str  # GRIM, GRIMMER, percentage or DEBIT
    n: int | None = None
    # A percentage that its own count does not give, although another count would. It is wrong, but not impossible.
    slip: bool = False


class Interval(CheckedNumber):
    estimate: float | None = None
    bounds: tuple[float, float] | None = None
