"""The research groups among one claim's counted sources.

Groups are formed within the claim, so a paper on another subject cannot join two of them. And a tie joins two
groups only when it holds for half of the pairs between them, so a row of acquaintances does not become one group.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import get_args

from core.ledger.dossier import Link
from core.ledger.sources import Facts
from core.ledger.spelling import caseless
from core.ledger.ties import Tie, TieKind, ties_among
from core.records import Record

STRENGTH = {kind: rank for rank, kind in enumerate(get_args(TieKind))}
BINDING: tuple[TieKind, ...] = ("ruling", "label", "trial")


class Group(Record):
    number: int
    sources: tuple[str, ...]
    ties: tuple[Tie, ...] = ()  # why they are together
    known: bool = True  # False: too little is known of the source, so it stands alone


class LooseTie(Record):
    """Something shared by sources that are in different groups all the same."""

    tie: Tie
    because: str


class Grouping(Record):
    groups: tuple[Group, ...] = ()
    loose: tuple[LooseTie, ...] = ()


@dataclass(eq=False)
class _Cluster:
    """Sets of sources are bit masks, which keeps a cohort shared by a thousand papers cheap."""

    keys: list[str]
    mask: int
    barred: int
    labels: set[str]
    ties: list[Tie]


def group_sources(sources: Mapping[str, Sequence[Facts]], links: Sequence[Link] = ()) -> Grouping:
    links = [link for link in links if link.first != link.second and link.first in sources and link.second in sources]
    ties = [*ties_among(sources), *(_ruling(link) for link in links if link.kind == "together")]
    ties.sort(key=lambda tie: (STRENGTH[tie.kind], -len(tie.sources), tie.sources, tie.why))
    bit = {key: 1 << place for place, key in enumerate(sorted(sources))}
    clusters = {
        key: _Cluster([key], bit[key], 0, {caseless(facts.group) for facts in sources[key] if facts.group}, [])
        for key in bit
    }
    for link in links:
        if link.kind == "apart":
            clusters[link.first].barred |= bit[link.second]
            clusters[link.second].barred |= bit[link.first]
    joining = [tie for tie in ties if tie.kind != "namesake"]
    tied: dict[str, int] = defaultdict(int)
    for tie in joining:
        mask = sum(bit[key] for key in tie.sources)
        for key in tie.sources:
            tied[key] |= mask
    for tie in joining:
        _join(tie, clusters, tied)
    groups = (
        Group(
            number=number,
            sources=tuple(sorted(cluster.keys)),
            ties=tuple(dict.fromkeys(cluster.ties)),
            known=len(cluster.keys) > 1 or any(facts.groupable for facts in sources[cluster.keys[0]]),
        )
        for number, cluster in enumerate(dict.fromkeys(clusters.values()), 1)
    )
    return Grouping(groups=tuple(groups), loose=tuple(filter(None, (_loose(tie, clusters) for tie in ties))))


def _ruling(link: Link) -> Tie:
    why = f"put together by {link.by or 'a person'}" + (f": {link.note}" if link.note else "")
    return Tie(kind="ruling", sources=tuple(sorted((link.first, link.second))), why=why)


def _join(tie: Tie, clusters: dict[str, _Cluster], tied: dict[str, int]) -> None:
    hosts: list[_Cluster] = []
    for cluster in dict.fromkeys(clusters[key] for key in tie.sources):
        host = next((each for each in hosts if _may_join(tie.kind, each, cluster, tied)), None)
        if host is None:
            hosts.append(cluster)
            continue
        host.keys += cluster.keys
        host.mask |= cluster.mask
        host.barred |= cluster.barred
        host.labels |= cluster.labels
        host.ties += cluster.ties if host.ties and host.ties[-1] is tie else [*cluster.ties, tie]
        clusters.update(dict.fromkeys(cluster.keys, host))


def _may_join(kind: TieKind, host: _Cluster, guest: _Cluster, tied: dict[str, int]) -> bool:
    if host.barred & guest.mask or (kind != "ruling" and _labelled_apart(host, guest)):
        return False
    if kind in BINDING:
        return True
    holding, pairs = sum((tied[key] & host.mask).bit_count() for key in guest.keys), len(host.keys) * len(guest.keys)
    # Exactly half would let one paper with many authors join two labs that share nobody.
    return 2 * holding > pairs if kind == "authors" else 2 * holding >= pairs


def _labelled_apart(one: _Cluster, other: _Cluster) -> bool:
    return bool(one.labels and other.labels and not one.labels & other.labels)


def _loose(tie: Tie, clusters: dict[str, _Cluster]) -> LooseTie | None:
    first, *others = dict.fromkeys(clusters[key] for key in tie.sources)
    if not others:
        return None
    if any(first.barred & other.mask or _labelled_apart(first, other) for other in others):
        return LooseTie(tie=tie, because="a person set them apart")
    if tie.kind == "namesake":
        return LooseTie(tie=tie, because="a name alone is not enough")
    return LooseTie(tie=tie, because="the rest of their groups share too little")
