"""Recomputes the p of each reported t, F, r, rho, chi-square, z, Q and H."""

from dataclasses import replace

from checks.notation.declared import Declared, declared_in_paper
from checks.notation.p_values import find_p_values
from checks.notation.plain import plain_text
from checks.notation.tables import find_tables
from checks.statistics.result import Result
from checks.statistics.sentences import results_in_sentences
from checks.statistics.tables import count_p_cells, results_in_table
from checks.statistics.verdict import Judgement, judge
from core.manuscript import Manuscript
from core.numbers import FLAGGED, TOO_EXTREME, Statistic


def _judged(result: Result, paper: Declared) -> Judgement:
    try:
        return judge(result, paper)
    except (ArithmeticError, ValueError):
        return Judgement("unchecked", TOO_EXTREME)


def _judged_column(results: list[Result], paper: Declared) -> list[tuple[Result, Judgement]]:
    """When most of a column disagrees, the likelier fault is in how its header was understood."""
    judged = [(result, _judged(result, paper)) for result in results]
    verdicts = [judgement.verdict for _, judgement in judged]
    if sum(verdict in FLAGGED for verdict in verdicts) <= max(2, verdicts.count("consistent")):
        return judged
    doubt = "so do most in this column, which may not hold what its header suggests"
    return [(result, _judged(replace(result, doubt=result.doubt or doubt), paper)) for result in results]


def check_statistics(manuscript: Manuscript) -> tuple[Statistic, ...]:
    plain = plain_text(manuscript.prose)
    paper = declared_in_paper(plain.text)
    judged = [(result, _judged(result, paper)) for result in results_in_sentences(plain, find_p_values(plain.text))]
    for table in find_tables(plain.text):
        for column in results_in_table(table):
            judged += _judged_column(column, paper)
    return tuple(
        Statistic(
            verdict=judgement.verdict,
            quote=plain.quote(manuscript, result.start, result.end),
            note=judgement.note,
            test=result.test,
            value=float(result.values[0].value),
            unexplained=judgement.unexplained,
            df=tuple(float(df.value) for df in judgement.degrees),
            printed_p=str(result.p),
            recomputed=judgement.recomputed,
        )
        for result, judgement in sorted(judged, key=lambda pair: pair[0].start)
    )


def count_p_values(manuscript: Manuscript) -> int:
    """Every p that the paper prints, in its sentences and in its tables, whether or not it could be recomputed."""
    text = plain_text(manuscript.prose).text
    return len(find_p_values(text)) + sum(count_p_cells(table) for table in find_tables(text))
