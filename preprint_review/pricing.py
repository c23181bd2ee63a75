"""What an order would cost, without storing it or calling a model."""

from checks.run import run_checks
from core.errors import NOT_FULLY_GRADED, PreprintError
from core.findings import CheckInputs
from core.plan import Options, Panel
from ingest.identifiers import Identifier
from preprint_review.checking import best_reading
from store.turns import SharedTurns
from workers.pipeline.estimate import Estimate, estimate
from workers.pipeline.panel_choice import choose_panel
from workers.pipeline.services import Services
from workers.pipeline.submission import Order, require_lookups


class NoEstimateError(PreprintError):
    exit_status = NOT_FULLY_GRADED


def panel_to_price(services: Services, options: Options) -> Panel:
    panel = choose_panel(services, options.local_only)
    if not panel.seats:
        raise NoEstimateError("There is nothing to price: no model is available. `preprint doctor` says what to do.")
    return panel


def price(services: Services, order: Order) -> Estimate:
    settings, paper, panel = services.settings, order.paper, panel_to_price(services, order.options)
    if isinstance(paper, Identifier):
        from ingest.resolve import fetch

        require_lookups(settings, paper)
        paper = fetch(paper, SharedTurns(services.database), settings.contact_email)
    with services.readers.one() as reader:
        manuscript = best_reading(reader, *paper)
    findings = run_checks(manuscript, CheckInputs(anonymised=order.options.anonymised))
    if not findings.gate.passed:
        raise NoEstimateError(f"The panel would not sit, so nothing would be paid. {findings.gate.reason}")
    return estimate(manuscript, findings, panel, settings, order.options.batch)
