import pytest

from core.absence import refutation
from core.manuscript import Quote
from core.markers import Marker
from core.opinions import Objection

WORDS = Quote(start=0, end=5, text="Words", line=1)


@pytest.mark.parametrize(
    ("name", "kind", "concern", "falls"),
    [
        ("ethics", "approved", "No ethics approval is reported.", True),
        ("ethics", "exempt", "No ethics approval is reported.", True),
        ("ethics", "approved", "No ethics approval for the second cohort.", False),
        ("ethics", "consent", "No ethics approval is reported.", False),
        ("ethics", "guidelines", "No ethics approval is reported.", False),
        ("ethics", "consent", "There is no ethics statement.", True),
        ("data", "repository", "The data are not provided.", True),
        ("data", "promised", "The data are not provided.", False),
        ("data", "not_available", "There is no data availability statement.", True),
        ("blinding", "not_done", "There was no blinding.", False),
    ],
)
def test_a_concern_falls_only_to_a_statement_that_answers_it(name, kind, concern, falls):
    objection = Objection(
        agent="methodologist", family="qwen", text=concern, quote=WORDS, severity="major", missing=name
    )
    assert bool(refutation(objection, {name: Marker(status="present", kind=kind, quote=WORDS)})) is falls
