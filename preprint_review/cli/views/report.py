"""A whole assessment, for a terminal."""

from collections.abc import Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from core.agreement import Agreement
from core.opinions import Concern
from core.result import Inquiry, Result
from core.roles import AGENTS
from preprint_review import report_text as words
from preprint_review.assessment import Assessment
from preprint_review.cli.views.findings import show_findings
from preprint_review.cli.views.layout import heading, indented, quoted
from preprint_review.plain_text import plain

COLOURS = dict.fromkeys(("fatal", "unsupported", "standing"), "red") | dict.fromkeys(("supported", "resolved"), "green")
COLOURS |= dict.fromkeys(("major", "partial", "partly resolved"), "yellow")


def show_report(console: Console, assessment: Assessment, full: bool = False) -> None:
    """It ends with the grade, since a terminal shows the end. `full` adds every lesser point in detail."""
    row, result = assessment.row, assessment.result
    console.print(Text(plain(assessment.title or row.name), "bold"))
    console.print(Text(plain(assessment.byline), "dim"))
    if result and result.votes:
        if result.trial or not words.leads_with_concerns(result):
            _verdict(console, result, with_grade=not result.trial)
        _concerns(console, result.concerns, full)
        _follow_ups(console, result)
        _strengths(console, result, full)
        _claims(console, assessment, result)
    if assessment.findings:
        show_findings(console, assessment.findings, assessment.trust)
    if result and (result.votes or result.missing):
        _panel(console, result)
    if result:
        _corrections(console, result)
    for inquiry in assessment.inquiries:
        show_inquiry(console, inquiry)
    heading(console, "Limits")
    indented(console, " ".join(words.LIMITS))
    if result and (result.grade or assessment.is_finished):  # why there was no grade before is stale by now
        _verdict(console, result, with_grade=True)
    if result is None or row.status != result.status:
        state = "has failed" if row.status == "failed" else f"is {row.status}"
        console.print(Text.assemble((f"\nThis assessment {state}. ", "bold yellow"), plain(row.reason or "")))


def _marked(mark: str, text: str, name: str = "") -> Text:
    return Text.assemble((name and f"{name} ", "bold"), (f"[{mark}] ", COLOURS.get(mark, "dim")), plain(text))


def _verdict(console: Console, result: Result, with_grade: bool) -> None:
    console.print()
    for label, text in words.notices(result):
        if with_grade or label == "Trial":
            indented(console, Text.assemble((f"{label}. ", "bold yellow"), plain(text)), 0)
    if not with_grade or result.grade is None:
        return
    console.print()
    for axis in words.axes(result):
        console.print(Text.assemble(f"  {axis.name:<9}", (f"{axis.value:<3}", "bold"), axis.word))
    console.print(f"  Decision {words.decision_text(result)}")
    trial = f" ({words.TRIAL_GRADE})" if result.trial else ""
    console.print(Text.assemble("\n", (f"Grade {result.grade}", "bold"), trial))


def _concerns(console: Console, concerns: Sequence[Concern], full: bool) -> None:
    heading(console, "Concerns")
    if not concerns:
        indented(console, words.NO_CONCERNS)
    for number, concern in enumerate(concerns):
        if number == words.LEADING_CONCERNS:
            heading(console, "Further concerns")
        leads = full or number < words.LEADING_CONCERNS
        if number and leads and number != words.LEADING_CONCERNS:
            console.print()
        indented(console, _marked(concern.severity, words.concern_text(concern), concern.id))
        indented(console, quoted(concern.quote), 5)
        for label, text in (("Why it matters", concern.why), ("What would fix it", concern.fix)):
            if leads and text:
                indented(console, f"{label}: {text}", 5)
        who = f": {words.names(concern.agents)}" if leads else ""
        indented(console, Text(f"Raised by {words.backers(concern)}{who}.", "dim"), 5)


def _follow_ups(console: Console, result: Result) -> None:
    if result.follow_ups:
        heading(console, "Concerns about the earlier version")
    for item in result.follow_ups:
        indented(console, _marked(item.outcome, item.concern.text))
        again = words.raised_again_text(item)
        if note := f"{item.note} {again}".strip():
            indented(console, note, 5)
        if item.quote:
            indented(console, quoted(item.quote), 5)


def _corrections(console: Console, result: Result) -> None:
    if result.corrections:
        heading(console, "An editor's corrections")
    for correction in result.corrections:
        indented(console, words.correction_text(correction))
        if correction.quote:
            indented(console, quoted(correction.quote), 5)


def _strengths(console: Console, result: Result, full: bool) -> None:
    shown = result.strengths if full else result.strengths[: words.LEADING_STRENGTHS]
    if shown:
        heading(console, "Strengths")
    for strength in shown:
        indented(console, Text.assemble(plain(strength.text), (f" ({words.backers(strength)})", "dim")))
        indented(console, quoted(strength.quote), 5)
    if len(shown) < len(result.strengths):
        indented(console, Text(f"And {len(result.strengths) - len(shown)} more; --full shows them.", "dim"))
    if full and result.rubric:
        heading(console, "Positive evidence, from 1 to 5")
        for score in result.rubric:
            indented(console, f"{score.axis.replace('_', ' ').capitalize()}: {score.score}")
            indented(console, quoted(score.quote), 5)


def _claims(console: Console, assessment: Assessment, result: Result) -> None:
    if result.claims:
        heading(console, "Major claims")
    for claim in result.claims:
        indented(console, _marked(claim.verdict, words.claim_text(claim), f"{claim.number}."))
        indented(console, quoted(claim.quote), 5)
        if standing := assessment.standings.get(claim.number):
            indented(console, standing.summary, 5)
    if result.claims and assessment.ledger_note:
        indented(console, Text(assessment.ledger_note, "dim"))


def _panel(console: Console, result: Result) -> None:
    heading(console, f"Panel: {words.responded_text(result)}")
    table = Table(*words.VOTE_COLUMNS[:2], box=None, padding=(0, 1), header_style="dim")
    table.columns[1].overflow = "fold"  # a model's name is one long word
    for column in words.VOTE_COLUMNS[2:]:
        table.add_column(column, justify="right")
    for vote in result.votes:
        table.add_row(*(Text(plain(cell)) for cell in words.vote_cells(vote)))
    if result.votes:
        indented(console, table, 1)
    for missing in result.missing:
        indented(console, Text.assemble((f"{AGENTS[missing.agent]} gave no vote. ", "yellow"), plain(missing.reason)))
    for note in words.reading_notes(result):
        indented(console, note)
    indented(console, f"Cost: {words.spend_text(result.spend)}.")
    heading(console, "Agreement")
    _agreement(console, result.agreement)
    if text := words.arbitration_text(result):
        heading(console, "Arbiter")
        indented(console, text)
    if ruling := result.arbitration and result.arbitration.ruling:
        indented(console, f"Its rationale: {words.rationale_text(ruling)}")


def _agreement(console: Console, agreement: Agreement) -> None:
    indented(console, f"{words.agreement_text(agreement).capitalize()}.")
    for position in agreement.positions if len(agreement.positions) > 1 else ():
        indented(console, Text.assemble((plain(f"{position.name}: "), "bold"), plain(position.summary)))
        indented(console, Text(plain(f"Held by: {words.names(position.holders)}."), "dim"), 5)
        for ground in position.grounds:
            indented(console, f"- {words.ground_text(ground)}", 5)
    if agreement.to_check:
        indented(console, f"For a person to check: {agreement.to_check}")


def show_inquiry(console: Console, inquiry: Inquiry) -> None:
    heading(console, f"Question: {inquiry.question}")
    for answer in inquiry.answers:
        trial = " (a trial model)" if answer.trial else ""
        indented(console, Text.assemble((plain(f"{answer.model}{trial}: "), "bold"), plain(answer.text)))
        for quote in answer.quotes:
            indented(console, quoted(quote), 5)
        if answer.unverified:
            indented(console, f"{words.NOT_FOUND}: {words.counted(answer.unverified, 'quote')}.", 5)
        if not answer.quotes:
            indented(console, Text(words.UNQUOTED_ANSWER, "yellow"), 5)
    for missing in inquiry.missing:
        indented(console, Text.assemble((plain(f"{missing.agent} gave no answer. "), "yellow"), plain(missing.reason)))
    _agreement(console, inquiry.agreement)
