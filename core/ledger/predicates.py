"""The verbs of claims: which say the same, and which say the opposite."""

import re
from typing import NamedTuple

from core.ledger.spelling import folded

# For each relation, the verbs that state it and the verbs that state its opposite.
_RELATIONS = {
    "amount": (
        "increase, raise, elevate, boost, augment, upregulate, up regulate",
        "decrease, reduce, lower, diminish, lessen, downregulate, down regulate",
    ),
    "activity": ("promote, stimulate, activate, enhance, facilitate", "inhibit, suppress, repress, block, attenuate"),
    "occurrence": ("cause, induce, trigger, lead to, result in", "prevent, protect against, protect from"),
    "merit": ("improve, ameliorate, alleviate", "worsen, impair, exacerbate, aggravate"),
    "pace": ("accelerate, speed up, hasten", "slow, slow down, delay, decelerate"),
    "length": ("extend, prolong, lengthen", "shorten"),
    "rank": (
        "outperform, superior to, better than, more effective than",
        "underperform, inferior to, worse than, less effective than",
    ),
    "association": ("associate with, correlate with, link to, link with, relate to", ""),
    "correlation": (
        "positively associate with, positively correlate with, correlate positively with",
        "negatively associate with, negatively correlate with, correlate negatively with, "
        "inversely associate with, inversely correlate with, inversely relate to",
    ),
    "binding": ("bind, bind to, bind with", ""),
    "interaction": ("interact with", ""),
    "need": ("require for, necessary for, essential for, need for", ""),
    "prediction": ("predict, predictive of, predictor of", ""),
}
SYMMETRIC = frozenset({"association", "correlation", "binding", "interaction"})
# Relations near enough that a person is asked whether two claims are one.
KINDRED = (
    frozenset({"amount", "activity", "occurrence", "merit", "pace", "length"}),
    frozenset({"association", "correlation", "prediction"}),
    frozenset({"binding", "interaction"}),
)
FILLER = frozenset({"is", "are", "was", "were", "do", "does", "did", "a", "an", "the", "significantly"})
NEGATION = re.compile(r"\bnot\b|n['’]t\b|\bnever\b|\bfails? to\b")
ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|es|(?<!s)s|e)$")


class Verb(NamedTuple):
    relation: str
    sign: int = 1
    passive: bool = False
    negated: bool = False

    @property
    def known(self) -> bool:
        return self.relation in _RELATIONS


def _stemmed(words: str) -> str:
    stems = [ENDING.sub("", ENDING.sub("", word)) for word in re.findall(r"[^\W_]+", words) if word not in FILLER]
    return " ".join(stems)


VERBS = {
    _stemmed(verb): Verb(relation, sign)
    for relation, sides in _RELATIONS.items()
    for sign, side in zip((1, -1), sides, strict=True)
    for verb in filter(None, side.split(", "))
} | {_stemmed(verb): Verb("need", passive=True) for verb in ("requires", "needs")}


def verb(predicate: str) -> Verb:
    text, negations = NEGATION.subn(" ", folded(predicate).replace("_", " "))
    stem = _stemmed(text)
    active = stem.removesuffix(" by")
    found = VERBS.get(active, Verb(f"'{active or predicate.strip()}'"))
    return found._replace(passive=found.passive != (active != stem), negated=bool(negations))
