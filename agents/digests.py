"""The panel's output, written out for the classifier and the arbiter within a budget of tokens."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from agents.facts import shortened
from core.agreement import Agreement
from core.merging import SEVERITY_WEIGHT
from core.opinions import Claim, Concern, Review, Strength, Vote
from core.result import Answer
from core.revisions import Earlier
from core.roles import AGENTS
from core.token_counts import estimate_tokens
from core.view import View


class Detail(NamedTuple):
    items: int
    characters: int


WHOLE = Detail(999, 9999)
LESS_AND_LESS = (Detail(20, 300), Detail(8, 200), Detail(4, 120), Detail(2, 80), Detail(1, 40))


class Digest(NamedTuple):
    text: str
    abridged: bool


def _fitted(write: Callable[[Detail], str], budget: int) -> Digest:
    text = whole = write(WHOLE)
    for detail in LESS_AND_LESS:
        if estimate_tokens(text) <= budget:
            break
        text = write(detail)
    return Digest(text, abridged=text != whole)


def responses_digest(reviews: Mapping[str, Review], budget: int) -> Digest:
    """Keyed by label. The classifier is told neither roles nor models."""

    def write(detail: Detail) -> str:
        lines = []
        for label, review in reviews.items():
            vote = review.vote
            summary = shortened(vote.summary, 2 * detail.characters)
            lines.append(f"{label} ({vote.recommendation.replace('_', ' ')}, evidence {vote.evidence:.0f}): {summary}")
            gravest = sorted(review.objections, key=lambda objection: -SEVERITY_WEIGHT[objection.severity])
            points = [(f"{o.severity} concern", o.text) for o in gravest] + [
                ("strength", s.text) for s in review.strengths
            ]
            lines += [f"- {kind}: {shortened(text, detail.characters)}" for kind, text in points[: detail.items // 2]]
        return "\n".join(lines)

    return _fitted(write, budget)


def answers_digest(answers: Mapping[str, Answer], budget: int) -> Digest:
    return _fitted(
        lambda detail: "\n".join(
            f"{label}: {shortened(a.text, 4 * detail.characters)}" for label, a in answers.items()
        ),
        budget,
    )


class PanelOutput(NamedTuple):
    votes: Sequence[Vote]
    concerns: Sequence[Concern]
    strengths: Sequence[Strength]
    claims: Sequence[Claim]
    agreement: Agreement


def panel_digest(panel: PanelOutput, view: View, budget: int) -> Digest:
    def write(detail: Detail) -> str:
        def cut(text: str) -> str:
            return shortened(text, detail.characters)

        roomy = detail.items >= len(AGENTS) // 2
        lines = [
            f"{AGENTS[vote.agent]} ({vote.family}): evidence {vote.evidence:.0f}, significance {vote.significance:.0f}"
            + (f", confidence {vote.confidence:.0f}. {cut(vote.summary)}" if roomy else "")
            for vote in panel.votes
        ]
        lines.append(f"Agreement: {panel.agreement.level}.")
        lines += [f"Position of {len(p.holders)}: {cut(p.summary)}" for p in panel.agreement.positions]
        lines += [f"Claim, {claim.verdict}: {cut(claim.statement)}" for claim in panel.claims[: detail.items]]
        for concern in panel.concerns[: detail.items]:
            who = f"{len(concern.agents)} agents, {len(concern.families)} families"
            quote = cut(view.excerpt(concern.quote))
            lines.append(f'{concern.id} ({concern.severity}; {who}): {cut(concern.text)} {cut(concern.why)} "{quote}"')
        for strength in panel.strengths[: detail.items]:
            lines.append(f'Strength: {cut(strength.text)} "{cut(view.excerpt(strength.quote))}"')
        return "\n".join(lines)

    return _fitted(write, budget)


def earlier_digest(earlier: Earlier, budget: int) -> Digest:
    def write(detail: Detail) -> str:
        most = detail.characters
        lines = [
            f"{c.id}: {shortened(c.text, 2 * most)} Asked for: {shortened(c.fix, most)}"
            f' Then: "{shortened(c.excerpt, most)}"'
            for c in earlier.concerns
        ]
        if earlier.letter:
            lines += ["The authors' letter:", shortened(earlier.letter, 40 * most)]
        return "\n".join(lines)

    return _fitted(write, budget)
