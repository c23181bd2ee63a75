"""Budgets for a paper and for a day. A call reserves the most that it can cost, so they hold across workers."""

from collections.abc import Sequence

from sqlalchemy.orm import Session

from agents.requests import input_tokens
from core.calls import ProviderError, Request, Usage
from core.prices import cost
from core.settings import Settings
from store import spending
from store.tables.reviews import AssessmentRow


class BudgetTiedUpError(Exception):
    """Calls under way may leave enough; try again when they have ended."""


class PaperBudgetError(Exception):
    """This paper can go no further, though others can."""


def most_dollars(request: Request, batched: bool = False) -> float | None:
    return cost(request.model, Usage(cache_write=input_tokens(request), output=request.max_tokens), batched)


def afford(session: Session, row: AssessmentRow, settings: Settings, costs: Sequence[float | None]) -> float:
    """The dollars to reserve in this transaction."""
    per_paper, per_day = settings.paper_budget, settings.daily_budget
    if (per_paper is None and per_day is None) or not any(dollars != 0 for dollars in costs):
        return 0.0
    if None in costs:
        raise PaperBudgetError("A budget is set, and the price of this model is not known. Choose another model.")
    needed = sum(filter(None, costs))
    if per_paper is not None:
        if row.dollars + needed > per_paper:
            raise PaperBudgetError(
                f"The paper's budget of ${per_paper:.2f} is too small: ${row.dollars:.2f} is spent, and the next call"
                f" may cost ${needed:.2f}. Raise PREPRINT_PAPER_BUDGET."
            )
        if row.dollars + needed + spending.reserved(session, row.id) > per_paper:
            raise BudgetTiedUpError
    if per_day is not None:
        spent = spending.spent_today(session, locked=True)
        if spent + needed > per_day:
            raise ProviderError(
                "budget",
                f"Today's budget of ${per_day:.2f} is too small: ${spent:.2f} is spent, and the next call may cost"
                f" ${needed:.2f}. Work goes on after midnight UTC, or raise PREPRINT_DAILY_BUDGET.",
            )
        if spent + needed + spending.reserved(session) > per_day:
            raise BudgetTiedUpError
    return needed
