"""What Layer 1 is given besides the manuscript, and what it finds."""

from core.citations import Citations, RetractionMatches
from core.markers import Marker, MarkerName, Profile
from core.numbers import CheckedNumber, Granularity, Interval, Statistic
from core.records import Record
from core.signals import Signal, SignalInputs


class Gate(Record):
    passed: bool
    reason: str | None = None
    remedy: str | None = None

    @property
    def advice(self) -> str:
        """Why it failed, and what to do."""
        return " ".join(filter(None, (self.reason, self.remedy)))


class CheckInputs(Record):
    """Everything outside the manuscript that the checks depend on. An assessment freezes it."""

    anonymised: bool = False
    retractions: RetractionMatches | None = None  # None: there was no index
    signals: SignalInputs = SignalInputs()


class Findings(Record):
    gate: Gate
    profile: Profile
    markers: dict[MarkerName, Marker]
    statistics: tuple[Statistic, ...] = ()
    p_values: int = 0  # printed in the paper, whether or not they could be recomputed
    granularity: tuple[Granularity, ...] = ()
    intervals: tuple[Interval, ...] = ()
    citations: Citations = Citations()
    signals: tuple[Signal, ...] = ()
    templates_compared: bool = False  # False: shared text was not checked
    not_read: tuple[str, ...] = ()  # parts of the file or its package; a statement could stand in one

    @property
    def numbers(self) -> tuple[CheckedNumber, ...]:
        return (*self.statistics, *self.granularity, *self.intervals)
