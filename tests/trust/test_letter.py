import pytest

from core.citations import Citation, Citations
from core.findings import Findings, Gate
from core.manuscript import Quote
from core.markers import MARKER_NAMES, Marker, Profile
from core.numbers import Granularity, Statistic
from core.signals import Signal
from core.trust import derive_trust
from tests.support.statements import row

STATED = Marker(status="present")
MISSING = Marker(status="absent")
OPEN = Marker(status="present", kind="repository")
EXEMPLARY = {"data": OPEN, "coi": STATED, "funding": STATED}


def trust_of(required, optional=None, **found):
    markers = dict.fromkeys(MARKER_NAMES, Marker(status="not_applicable")) | required | (optional or {})
    profile = Profile(applies=dict.fromkeys(required, "yes"))
    return derive_trust(Findings(gate=Gate(passed=True), profile=profile, markers=markers, **found))


def quote(text):
    return Quote(start=0, end=len(text), text=text, line=1)


def results(count, verdict, **details):
    return tuple(
        Statistic(test="t", value=n, verdict=verdict, note="", quote=quote(f"{verdict} {n}"), **details)
        for n in range(count)
    )


def means(count, **details):
    return tuple(
        Granularity(test="GRIM", verdict="inconsistent", note="", quote=quote(f"M = {n}"), **details)
        for n in range(count)
    )


def cited(count, notice="retraction", **details):
    works = (Citation(quote=quote(f"Work {n}"), doi=f"10.5555/{n}", notice=notice, **details) for n in range(count))
    return Citations(index_date="2026-01-01", references=tuple(works))


def signals(kind, keys):
    return tuple(Signal(kind=kind, key=key, note="", quote=quote(key)) for key in keys)


def test_no_letter_when_the_gate_fails():
    assert derive_trust(Findings(gate=Gate(passed=False), profile=Profile(), markers={})) is None


def test_weights():
    assert {check.name: check.weight for check in trust_of({}).checks} == {
        **dict.fromkeys(["data", "ethics"], 3),
        **dict.fromkeys(["code", "coi", "funding", "registration", "statistics", "citations"], 2),
        **dict.fromkeys(["contributions", "power", "randomisation", "blinding"], 1),
        **dict.fromkeys(["orcid", "rrid"], 0.5),
    }


@pytest.mark.parametrize("name", ["data", "code"])
@pytest.mark.parametrize(
    ("kind", "named", "credit"),
    [
        ("repository", False, 1),
        ("controlled", False, 0.75),
        ("third_party", True, 0.75),
        ("in_paper", True, 0.75),
        ("third_party", False, 0.5),
        ("in_paper", False, 0.5),
        ("on_request", False, 0.25),
        ("promised", False, 0),
        ("not_available", False, 0),
        ("not_applicable", False, 0),
    ],
)
def test_credit_for_sharing(name, kind, named, credit):
    assert row(trust_of({name: Marker(status="present", kind=kind, named=named)}), name).credit == credit


@pytest.mark.parametrize(
    ("missing", "share", "letter"),
    [
        ("", 1, "A"),
        ("ethics", 0.85, "A"),
        ("ethics orcid", 0.825, "B"),
        ("ethics coi power", 0.7, "B"),
        ("ethics coi power orcid", 0.675, "C"),
        ("ethics coi funding code power", 0.5, "C"),
        ("ethics coi funding code power orcid", 0.475, "D"),
        ("ethics coi funding code power registration data", 0.25, "D"),
        ("ethics coi funding code power registration data orcid", 0.225, "E"),
    ],
)
def test_letters_at_their_bounds(missing, share, letter):
    markers = dict.fromkeys(MARKER_NAMES, STATED) | {"data": OPEN, "code": OPEN}
    markers |= dict.fromkeys(missing.split(), MISSING)
    del markers["blinding"]  # leaves a weight of 20 with the statistics
    trust = trust_of(markers, statistics=results(3, "consistent"))
    assert (trust.weight, trust.share, trust.letter) == (20, share, letter)


@pytest.mark.parametrize(("kind", "letter"), [("in_paper", "B"), ("on_request", "C")])
def test_closed_data_keep_a_paper_from_a_and_b(kind, letter):
    trust = trust_of(EXEMPLARY | {"ethics": STATED, "data": Marker(status="present", kind=kind)}, {"orcid": MISSING})
    assert trust.share > 0.7
    assert (max(trust.letter, "B"), trust.held_by_data) == (letter, letter == "C")


@pytest.mark.parametrize(
    ("required", "share", "few"),
    [({}, 0.5, True), ({"coi": STATED}, 0.7, True), ({"coi": MISSING}, 0.3, True), (EXEMPLARY, 1, False)],
)
def test_a_shortfall_of_weight_counts_as_half_met(required, share, few):
    trust = trust_of(required)
    assert (trust.share, trust.few_checks) == (share, few)


def test_an_optional_check_counts_only_when_present():
    assert trust_of(EXEMPLARY, {"orcid": STATED}).weight == trust_of(EXEMPLARY).weight + 0.5


def test_a_statement_that_could_not_be_read_brings_no_check_on_the_paper():
    unclear = Marker(status="present", kind="not_available", unclear=True)
    assert not row(trust_of(EXEMPLARY, {"code": unclear}), "code").applies


def test_not_done_is_found_and_earns_nothing():
    check = row(trust_of({"blinding": Marker(status="present", kind="not_done")}), "blinding")
    assert (check.applies, check.earned, check.reading) == (True, 0, "stated as not done")


def test_statistics_count_from_three_recomputed_results():
    few = trust_of({}, statistics=results(2, "consistent") + results(5, "unchecked"))
    enough = trust_of({}, statistics=results(3, "consistent") + results(1, "inconsistent"))
    assert (row(few, "statistics").applies, row(enough, "statistics").earned) == (False, 1.5)


def test_results_that_could_not_be_checked_are_not_nothing():
    assert row(trust_of({}), "statistics").reading == "nothing to recompute"
    assert row(trust_of({}, statistics=results(2, "unchecked")), "statistics").reading == "no result could be checked"


def test_citation_health_only_counts_against():
    unchecked, clean = trust_of(EXEMPLARY), trust_of(EXEMPLARY, citations=cited(1, notice=None))
    assert (row(unchecked, "citations").reading, unchecked.weight, clean.weight) == ("not checked", 7, 7)
    assert trust_of(EXEMPLARY, citations=cited(1)).share == pytest.approx(7 / 9)


@pytest.mark.parametrize(
    ("found", "rule", "letter", "quotes"),
    [
        (
            {"statistics": results(2, "decision_error", unexplained=True) + results(30, "consistent")},
            "statistics",
            "C",
            2,
        ),
        ({"citations": cited(3)}, "retracted_references", "D", 3),
        ({"granularity": means(3)}, "granularity", "D", 3),
        ({"signals": signals("hidden_instructions", "a")}, "hidden_instructions", "D", 1),
        ({"signals": signals("tortured_phrase", "abcde")}, "paper_mill", "E", 5),
        ({"signals": signals("generator_fingerprint", "a")}, "paper_mill", "E", 1),
    ],
)
def test_caps_name_their_evidence(found, rule, letter, quotes):
    trust = trust_of(EXEMPLARY, **found)
    assert (trust.letter, [(cap.rule, len(cap.evidence)) for cap in trust.caps]) == (letter, [(rule, quotes)])


@pytest.mark.parametrize(
    "found",
    [
        {"statistics": results(1, "decision_error", unexplained=True) * 2},
        {"statistics": results(4, "decision_error")},
        {"citations": cited(2)},
        {"citations": cited(3, cited_as_retracted=True)},
        {"citations": cited(3, notice="expression_of_concern")},
        {"granularity": means(2) + means(3, slip=True)},
        {"signals": signals("tortured_phrase", "abcdd")},
        {"signals": signals("shared_template", "abcde") + signals("hidden_text", "abcde")},
    ],
)
def test_what_falls_short_of_a_cap(found):
    assert trust_of(EXEMPLARY, **found).caps == ()


def test_a_cap_never_lifts_a_letter():
    assert trust_of(dict.fromkeys(EXEMPLARY, MISSING), granularity=means(3)).letter == "E"
