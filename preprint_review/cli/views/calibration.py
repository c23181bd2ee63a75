"""A calibration and a validation, for the terminal."""

from rich.console import Console
from rich.table import Table

from core.calibration.measures import Measured
from core.calibration.study import FOLDS, Comparison, Study
from core.evidence import TERMS, EvidenceScale
from core.novelty_scale import CORPUS_NEEDED
from core.roles import AGENTS
from core.validation.scoring import Scores, Validation
from core.validation.shares import Share
from preprint_review.cli.views.layout import heading, indented
from preprint_review.plain_text import plain
from preprint_review.report_text import counted

PREDICTORS = {
    "fitted": "panel, fitted",
    "default": "panel, default cut points",
    "length": "length alone",
    "majority": "commonest term",
}


def show_study(screen: Console, title: str, study: Study) -> None:
    screen.print(plain(title))
    _compare(screen, "Evidence", study.evidence)
    if study.significance:
        _compare(screen, "Significance", study.significance)
    else:
        heading(screen, "Significance")
        indented(screen, "Not measured: too few papers have a term for it.")
    heading(screen, "The fit")
    cuts = _table("from", *TERMS[:-1])
    for name, scale in (("fitted", study.scale), ("default", EvidenceScale())):
        cuts.add_row(name, *(f"{cut:g}" for cut in scale.cuts))
    indented(screen, cuts)
    if unseen := study.evidence.unseen:
        indented(screen, f"The experts called no paper {' or '.join(unseen)}, so no data fix the cut points there.")
    if prior := study.prior:
        indented(screen, f"Novelty prior, until {CORPUS_NEEDED} papers: mean {prior.mean:g}, SD {prior.sd:g}.")
    else:
        indented(screen, "No Novelty prior: the panel gave nearly the same significance to every paper.")


def show_validation(screen: Console, validation: Validation) -> None:
    screen.print(
        f"{counted(validation.rated, 'rating')} on {counted(validation.papers, 'paper')}, and"
        f" {counted(validation.missed, 'concern')} that the panel missed. In brackets: 95% intervals."
    )
    heading(screen, "The panel")
    whole, table = validation.panel, _table("", "share", "count")
    for name, share in {
        "precision: correct": whole.correct,
        "precision: correct and significant": whole.significant,
        "precision: correct, significant and sufficient": whole.sufficient,
        "recall: of all correct concerns": whole.recall,
        "recall: of the significant ones": whole.significant_recall,
    }.items():
        table.add_row(name, _share(share), f"{share.hits:,} of {share.of:,}" if share else "")
    indented(screen, table)
    _by(screen, "agent", {AGENTS[agent]: scores for agent, scores in validation.agents.items()})
    _by(screen, "model", validation.models)


def _compare(screen: Console, axis: str, comparison: Comparison) -> None:
    heading(screen, f"{axis}: {counted(comparison.papers, 'paper')}, {FOLDS}-fold cross-validation, 95% intervals")
    table = _table("", "Spearman", "weighted kappa", "same term")
    for name, each in comparison.predictors.items():
        table.add_row(PREDICTORS[name], _measured(each.spearman), _measured(each.kappa), f"{each.exact:.0%}")
    table.add_row("panel's score, not binned", _measured(comparison.score_spearman))
    indented(screen, table)
    if lead := comparison.lead_over_length:
        finding = "does better than" if lead.is_above_zero else "is not shown to do better than"
        indented(screen, f"The panel {finding} length alone: the kappas differ by {_measured(lead)}.")


def _by(screen: Console, what: str, groups: dict[str, Scores]) -> None:
    heading(screen, f"By {what}")
    table = _table("", "rated", "correct", "+ significant", "+ sufficient", "recall")
    for name, each in groups.items():
        shares = map(_share, (each.correct, each.significant, each.sufficient, each.recall))
        table.add_row(plain(name), str(each.correct.of if each.correct else 0), *shares)
    indented(screen, table)


def _table(*headings: str) -> Table:
    table = Table(box=None, pad_edge=False)
    for each in headings:
        table.add_column(each, overflow="fold")
    return table


def _measured(measured: Measured | None) -> str:
    return f"{measured.value:.2f} ({measured.low:.2f} to {measured.high:.2f})" if measured else "undefined"


def _share(share: Share | None) -> str:
    if share is None:
        return "not measured"
    return f"{share.value:.0%}" + ("" if share.low is None else f" ({100 * share.low:.0f}-{share.high:.0%})")
