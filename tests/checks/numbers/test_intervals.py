import pytest

from checks.intervals import check_intervals
from core.manuscript import Manuscript


def found(text):
    return check_intervals(Manuscript(text=text, format="text"))


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("OR = 1.52, 95% CI 1.10 to 2.10, p = .011", "consistent"),
        ("hazard ratio, 0·72; 95% confidence interval [CI], 0·57–0·91; P=0·006", "consistent"),
        ("b = −0.56, 95% CI [−0.95, −0.16]", "consistent"),
        ("difference −3.1 mm Hg (95% CI −5.2–−1.0)", "consistent"),
        ("OR 1,52 (95% CI 1,10-2,10)", "consistent"),
        ("mean 1,520 (95% CI 1,100 to 2,100)", "consistent"),
        ("38.7% (95% CI, 34.3%–43.3%)", "consistent"),
        ("RR 1.1 (95% CI 1.12 to 1.30)", "consistent"),
        ("OR 1.3, 95% CI 1.0 to 1.7, p = .03", "consistent"),
        ("OR 1.30, 90% CI 1.02 to 1.66, p = .08", "consistent"),
        ("The difference in HR was 2.1 (95% CI 0.5 to 3.7), p = .01", "consistent"),
        ("HR 72 bpm (95% CI 68 to 76), p = .40", "consistent"),
        ("RR 45% (95% CI 30 to 60), p = .40", "consistent"),
        ("OR = 2.52, 95% CI 1.10 to 2.10", "inconsistent"),
        ("mean difference 14.8%, 95% CI 1.1% to 13.9%", "inconsistent"),
        ("OR = 1.52, 95% CI 1.10 to 2.10, p = .41", "inconsistent"),
        ("OR = 1.20, 95% CI 0.70 to 2.06, p < .001", "inconsistent"),
        ("b = 0.10, SE = 0.2, 95% CI [-0.29, 0.49], p = .01", "inconsistent"),
        ("Term\tOR (95% CI)\tP value\nLight\t1.20 (0.70-2.06)\t.002", "inconsistent"),
        ("OR = 1.40, 95% CI 0.98 to 2.00, p = .048", "unchecked"),
        ("OR = 1.52, 95% CI 1.10 to 2.10, padj = .41", "unchecked"),
        ("Non-inferiority held (difference 0.1, 95% CI -0.3 to 0.5, p < .001)", "unchecked"),
        ("difference 4.3 (95% CI -11.0 to 2.4)", "unchecked"),
        ("It fell by 29% (95% CI 0.59 to 0.87)", "unchecked"),
        ("d = 10.1, 95% CI -1.48 to -1.46", "unchecked"),
        ("B = 0.10, p = .001, 95% CI [-0.29, 0.49]", "inconsistent"),
        ("b = 0.42, 95% CI 1.10 to 2.10", "unchecked"),
    ],
)
def test_verdict(text, verdict):
    assert [interval.verdict for interval in found(text)] == [verdict]


@pytest.mark.parametrize("text", ["t(9) = 3.1, 95% CI 0.1 to 0.4", "p = .03, 95% CI 1.1 to 1.9", "We give 95% CIs."])
def test_an_interval_without_its_estimate_is_not_reported(text):
    assert found(text) == ()


def test_half_of_a_bound_is_not_read():
    assert found("mean 950 (95% CI 800 to 1 100)") == ()


def test_the_record_holds_the_numbers_and_the_words():
    (interval,) = found("Moths came more often (OR = 2.52, 95% CI 1.10–2.10, p = .01) at night.")
    assert (interval.estimate, interval.bounds) == (2.52, (1.1, 2.1))
    assert interval.quote.text == "OR = 2.52, 95% CI 1.10–2.10, p = .01"
    assert interval.note == "2.52 does not lie between 1.10 and 2.10."
