"""The badge. It gives the grade's standing with the grade, and has no colour for good or bad."""

from preprint_review.web.rendering import TEMPLATES
from store.tables.reviews import AssessmentRow

LABEL = "machine review"
LETTER_WIDTH, MARGINS = 6.2, 14  # pixels


def badge_svg(row: AssessmentRow) -> str:
    summary, value = row.summary or {}, row.status
    if summary.get("grade"):
        standing = {"trial": summary["trial"], "uncalibrated": not summary["calibrated"]}
        standing["provisional"] = summary["novelty_provisional"] or summary.get("trust_provisional")
        value = " · ".join([summary["grade"], *[name for name, holds in standing.items() if holds][:1]])
    elif summary.get("trust"):
        value = f"Trust {summary['trust']['letter']} · not graded"
    left, right = (round(len(text) * LETTER_WIDTH + MARGINS) for text in (LABEL, value))
    return TEMPLATES.get_template("badge.svg").render(label=LABEL, value=value, left=left, right=right)
