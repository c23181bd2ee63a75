"""The sentences of a report. The terminal, the pages and every export say the same things in the same words."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple, get_args

from core.agreement import Agreement, Ground
from core.arbitration import Ruling
from core.corrections import Correction
from core.grading import Grade
from core.novelty_scale import CORPUS_NEEDED, NOVELTY_WORDS
from core.opinions import Claim, ClaimVerdict, Concern, Strength, Vote
from core.result import Result, Spend
from core.revisions import FollowUp
from core.roles import AGENTS
from core.trust import Letter

LEADING_CONCERNS = 5
LEADING_STRENGTHS = 3
VOTE_COLUMNS = ("Agent", "Model", "Evidence", "Significance", "Confidence")
MACHINE_MADE = "A machine wrote this review."
LIMITS = (
    "The grade is a machine's indicator, not peer review.",
    "Plausible fabricated data will score too well.",
    "A unanimous panel is suggestive only.",
    "Outside biology and medicine the specialists know less.",
    "A grade holds for one version of the paper.",
)
EVIDENCE_WORDS: dict[Letter, str] = {
    "A": "Exceptional",
    "B": "Compelling",
    "C": "Solid",
    "D": "Incomplete",
    "E": "Inadequate",
}
INTEGRITY = "integrity check needed"
REVIEWER = "preprint-review (a machine)"
TRIAL_GRADE = "a trial of the pipeline, not a judgement of the paper"
NO_CONCERNS = "None stands with a quote that could be found in the manuscript."  # some may have been set aside
FORM_UNSEEN = "What is not in this file may have been declared on the server's form."
NOT_FOUND = "Not found in the manuscript"
UNQUOTED_ANSWER = "This answer rests on no quote from the manuscript."


class Notice(NamedTuple):
    label: str
    text: str


class Axis(NamedTuple):
    name: str
    value: str
    word: str
    scale: str


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def axes(result: Result) -> tuple[Axis, ...]:
    """Trust alone when the panel gave no grade."""
    trust = [Axis("Trust", result.trust.letter, result.trust.word, "A to E")] if result.trust else []
    if (final := result.final) is None:
        return tuple(trust)
    word = EVIDENCE_WORDS[final.evidence]
    word += "" if word.lower() == final.term else f" (eLife's term: {final.term})"
    novelty = Axis("Novelty", str(final.novelty), NOVELTY_WORDS[final.novelty - 1], "1 to 10")
    return (Axis("Evidence", final.evidence, word, "A to E"), *trust, novelty)


def decision_text(result: Result) -> str | None:
    if result.final is None:
        return None
    flag = f"; {INTEGRITY}" if result.trust and result.trust.caps else ""
    return f"{result.final.decision}{flag} (Publication Fit: tier {result.final.tier} of 10)"


def leads_with_concerns(result: Result) -> bool:
    return result.trial or not result.scales.evidence.calibrated


def notices(result: Result) -> Iterator[Notice]:
    """What a reader must know before trusting the grade."""
    if result.trial:
        yield Notice("Trial", "So small a model only shows that the pipeline works. This is no judgement of the paper.")
    if result.status != "graded" and result.reason:
        yield Notice("Not graded", result.reason)
    if made := [each.id for each in result.corrections if not each.withdrawn]:
        corrections = f"{counted(len(made), 'correction')} ({', '.join(made)})"
        yield Notice("Corrected", f"An editor made {corrections}. The machine's own result stays in the log.")
    if result.final:
        yield from _panel_notices(result, result.final)
    if result.trust and result.trust.provisional:
        yield Notice("Provisional Trust", FORM_UNSEEN)
    if result.trust and result.trust.few_checks:
        yield Notice("Few checks apply", "Trust rests on few checks, and the weight that is short counts as half met.")


def _panel_notices(result: Result, final: Grade) -> Iterator[Notice]:
    if 2 * (unquoted := len(_unquoted(result))) > len(result.votes):
        agents = f"{unquoted} of {len(result.votes)} agents"
        yield Notice("Ungrounded", f"{agents} quoted nothing that is in the manuscript to back their scores.")
    if not result.scales.evidence.calibrated:
        yield Notice("Uncalibrated", "This panel's cut points for Evidence have not been fitted to experts' verdicts.")
    if result.scales.novelty.provisional:
        corpus = counted(result.scales.novelty.corpus, "paper")
        yield Notice("Provisional Novelty", f"This panel had scored {corpus}; under {CORPUS_NEEDED}, priors stand in.")
    if result.arbitration and result.arbitration.state == "unarbitrated":
        yield Notice("Unarbitrated", "The arbiter was needed and gave no ruling, so the derived grade stands.")
    if final.capped_by:
        flaws = ", ".join(final.capped_by)
        yield Notice("Validity cap", f"Two or more agents found the same fatal flaw ({flaws}): Evidence is at best D.")


def _unquoted(result: Result) -> list[str]:
    return [vote.agent for vote in result.votes if not vote.verified]


def synthesis(result: Result) -> str | None:
    """The panel in a few sentences. Only the position is a model's wording; the rest is counted."""
    if not result.votes:
        return None
    agreement, said = result.agreement, []
    if agreement.level == "no majority":
        said.append(f"The panel is split between {counted(len(agreement.positions), 'position')}.")
    elif agreement.positions:
        held = f"{agreement.agreed} of {agreement.responded} agents"
        said.append(f"The view of {held}: {agreement.positions[0].summary.strip().rstrip('.')}.")
    if severities := _tally((concern.severity for concern in result.concerns), ("fatal", "major", "minor")):
        said.append(f"The panel raised {counted(len(result.concerns), 'concern')} ({severities}).")
    if verdicts := _tally((claim.verdict for claim in result.claims), get_args(ClaimVerdict)):
        said.append(f"It weighed {counted(len(result.claims), 'major claim')} ({verdicts}).")
    return " ".join(said) or None


def _tally(values: Iterable[str], order: Iterable[str]) -> str:
    counts = Counter(values)
    return ", ".join(f"{counts[name]} {name}" for name in order if counts[name])


def concern_text(concern: Concern) -> str:
    return concern.text + " (new)" * bool(concern.new)


def raised_again_text(item: FollowUp) -> str:
    return f"Raised again as {item.raised_again_as}." if item.raised_again_as else ""


def claim_text(claim: Claim) -> str:
    return claim.statement + (f" See {', '.join(claim.concerns)}." if claim.concerns else "")


def vote_cells(vote: Vote) -> tuple[str, ...]:
    """Under VOTE_COLUMNS."""
    scores = (f"{score:.0f}" for score in (vote.evidence, vote.significance, vote.confidence))
    return AGENTS[vote.agent], vote.model + " (fallback)" * vote.fallback, *scores


def ground_text(ground: Ground) -> str:
    return f"{ground.text} (said by {len(ground.made_by)})"


def rationale_text(ruling: Ruling) -> str:
    return ruling.rationale + (f" (It rests on {', '.join(ruling.rests_on)}.)" if ruling.rests_on else "")


def correction_text(correction: Correction) -> str:
    was, now = (state.replace("_", " ") for state in (correction.was, correction.now))
    change = f"{correction.title}: {now}; it was: {was}."
    if correction.subject == "concern":
        change = f'The {was} concern {correction.target} was dismissed: "{correction.title}"'
    elif correction.subject == "correction":
        change = f"{correction.target} was withdrawn."
    withdrawn = f" Later withdrawn: {correction.withdrawn}" if correction.withdrawn else ""
    return f"{correction.id} {change} The reason of {correction.by or 'the editor'}: {correction.reason}{withdrawn}"


def names(agents: Iterable[str]) -> str:
    return "; ".join(AGENTS.get(agent, agent) for agent in agents)


def backers(point: Strength) -> str:
    return f"{counted(len(point.agents), 'agent')}, {counted(len(point.families), 'model family', 'model families')}"


def responded_text(result: Result) -> str:
    return f"{len(result.votes)} of {len(result.votes) + len(result.missing)} responded"


def agreement_text(agreement: Agreement) -> str:
    """The level and the counts, never a score."""
    if agreement.level == "not applicable":
        return "not applicable: one response, so nothing to compare"
    if agreement.agreed is None:
        return f"not scored: {'the responses could not be sorted' if agreement.responded else 'nobody responded'}"
    return (
        f"{agreement.level}: {agreement.agreed} agreed, {agreement.disagreed} disagreed,"
        f" {agreement.responded} responded"
    )


def arbitration_text(result: Result) -> str | None:
    if (arbitration := result.arbitration) is None or result.derived is None or result.final is None:
        return None
    if arbitration.state == "not needed":
        return "Not needed: no split was found, the scores lie close together, and the grade is not on a boundary."
    asked = f"Asked because {', and '.join(arbitration.triggers)}."
    if (ruling := arbitration.ruling) is None:
        return f"{asked} It gave no ruling. {arbitration.note or ''}".strip()
    moves = " and ".join(_moves(result.derived, result.final))
    outcome = f"{ruling.model} moved {moves}." if moves else f"{ruling.model} left the grade as it was."
    abridged = "It read a shortened digest of the panel's output." if ruling.abridged else None
    return " ".join(filter(None, (asked, outcome, arbitration.note, abridged)))


def _moves(derived: Grade, final: Grade) -> Iterator[str]:
    if derived.evidence != final.evidence:
        yield f"Evidence from {derived.evidence} to {final.evidence}"
    if derived.novelty != final.novelty:
        yield f"Novelty from {derived.novelty} to {final.novelty}"


def reading_notes(result: Result) -> Iterator[str]:
    """How the panel read the paper, and what was set aside."""
    for model, parts in dict.fromkeys((vote.model, vote.parts) for vote in result.votes if vote.parts > 1):
        yield f"The paper is longer than the window of {model}, which read all of it in {parts} parts, merged by rule."
    if seeing := [vote for vote in result.votes if vote.figures]:
        figures = counted(max(vote.figures for vote in seeing), "figure")
        yield f"Shown {figures}: {names(vote.agent for vote in seeing)}. The other agents read the text alone."
    elif result.votes:
        yield "No agent was shown any figure."
    if result.votes and result.brief is None:
        yield "The brief could not be had, so no claims were assessed and no specialists chosen."
    if result.unverified:
        statements = counted(result.unverified, "statement")
        yield f"Set aside, because the quote is not in the manuscript: {statements}. They remain in the log."
    if unquoted := _unquoted(result):
        yield f"Voted with no quote that is in the manuscript: {names(unquoted)}."
    if result.refuted:
        concerns = counted(len(result.refuted), "concern")
        yield f"Set aside, because the statement said to be missing is in the manuscript: {concerns}."


def dollars_text(dollars: float | None) -> str:
    if dollars is None:
        return "price unknown"
    return f"${dollars:,.2f}" if dollars == 0 or dollars >= 0.1 else f"${dollars:.4f}"


def spend_text(spend: Spend) -> str:
    usage = spend.usage
    cached = f" ({usage.cache_read:,} from the cache)" if usage.cache_read else ""
    tokens = f"{usage.all_read:,} tokens read{cached}, {usage.output:,} written"
    return f"{counted(spend.calls, 'call')}; {tokens}; {dollars_text(spend.dollars)}"


def duration_text(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"
