"""Whether two statements are one claim: in other words, in the opposite direction, or perhaps."""

from typing import NamedTuple

from core.ledger.nouns import Noun, noun, resembles, stems
from core.ledger.predicates import KINDRED, SYMMETRIC, Verb, verb
from core.ledger.spelling import caseless
from core.records import Record, digest

LONGEST_PART = 300
RISK = frozenset({"risk", "incidence", "odd", "likelihood", "occurrence"})
DIRECTION = dict.fromkeys(("higher", "increased", "greater", "elevated"), 1) | dict.fromkeys(
    ("lower", "decreased", "reduced"), -1
)


class Statement(Record):
    subject: str
    predicate: str
    object: str

    @property
    def text(self) -> str:
        return f"{self.subject} {self.predicate} {self.object}"

    @property
    def spelling(self) -> str:
        return _hashed(*map(caseless, (self.subject, self.predicate, self.object)))


class Meaning(NamedTuple):
    subject: Noun
    verb: Verb
    object: Noun

    @property
    def key(self) -> str:
        """Statements with one key are one claim. They agree if their signs do."""
        # "Does not raise" and "does not lower" are both true of no effect, so they are not opposites.
        negation = f"not {self.sign}" if self.verb.negated else ""
        return _hashed(" ".join(self.subject), negation, self.verb.relation, " ".join(self.object))

    @property
    def sign(self) -> int:
        return self.verb.sign

    @property
    def handles(self) -> list[str]:
        """Statements that may be one claim share one of these."""
        return sorted({"|".join(sorted((a, b))) for a in stems(self.subject) for b in stems(self.object)})


class Doubt(NamedTuple):
    opposite: bool
    why: str


def meaning(statement: Statement) -> Meaning:
    action, object_words = verb(statement.predicate), statement.object
    first, _, rest = object_words.casefold().removeprefix("a ").removeprefix("an ").partition(" ")
    if action.relation == "association" and first in DIRECTION and rest.startswith(("risk of", "odds of", "levels of")):
        # Only before such words: "lower back pain" and "higher education" have no direction.
        action, object_words = action._replace(relation="correlation", sign=DIRECTION[first]), rest
    subject, object_ = noun(statement.subject), noun(object_words)
    if action.passive:
        subject, object_ = object_, subject
    if action.relation in ("amount", "occurrence", "correlation") and len(object_) > 1 and object_[-1] in RISK:
        object_ = object_[:-1]  # "lowers the risk of stroke" is "prevents stroke"
        action = action._replace(relation="correlation" if action.relation == "correlation" else "occurrence")
    if subject > object_ and (action.relation in SYMMETRIC or action.relation == "rank"):
        subject, object_ = object_, subject
        action = action._replace(sign=-action.sign if action.relation == "rank" else action.sign)
    return Meaning(subject, action, object_)


def doubt(one: Meaning, other: Meaning) -> Doubt | None:
    """Why two claims may be one. A person decides."""
    relations = {one.verb.relation, other.verb.relation}
    same_nouns = (one.subject, one.object) == (other.subject, other.object)
    if not _kindred(one.verb, other.verb) and not (same_nouns and not (one.verb.known and other.verb.known)):
        return None
    if (opposite := _opposed(one.verb, other.verb)) is None:
        return None
    if same_nouns:
        return Doubt(opposite, "the same subject and object, with another verb")
    if resembles(one.subject, other.subject) and resembles(one.object, other.object):
        return Doubt(opposite, "a like subject and object")
    if (
        relations & (SYMMETRIC | {"rank"})
        and resembles(one.subject, other.object)
        and resembles(one.object, other.subject)
    ):
        return Doubt(opposite != ("rank" in relations), "a like subject and object, the other way round")
    return None


def direction(one: Meaning, other: Meaning) -> bool | None:
    """Whether two claims that a person calls one run against each other. None: their verbs do not show it."""
    if not _kindred(one.verb, other.verb):
        return None
    if found := doubt(one, other):
        return found.opposite
    return None if one.verb.relation == "rank" else _opposed(one.verb, other.verb)


def _kindred(one: Verb, other: Verb) -> bool:
    return one.relation == other.relation or any({one.relation, other.relation} <= kin for kin in KINDRED)


def _opposed(one: Verb, other: Verb) -> bool | None:
    """None for "does not lower" beside "raises", which it neither says nor denies."""
    if one.negated or other.negated:
        return one.negated != other.negated if one.sign == other.sign else None
    return one.sign != other.sign


def _hashed(*parts: str) -> str:
    return digest("\n".join(parts).encode("utf-8", "replace"))[:32]
