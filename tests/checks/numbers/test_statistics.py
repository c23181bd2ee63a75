import pytest

from checks.statistics.check import check_statistics, count_p_values
from core.manuscript import Hidden, Label, Manuscript


def found(text):
    return check_statistics(Manuscript(text=text, format="text"))


def verdicts(text):
    return [statistic.verdict for statistic in found(text)]


# The right p for each group of forms, which goes where the @ is.
FORMS = {
    ".028": [
        "t(27) = 2.33, p = @",
        "t27=2.33,P=@",
        "t₂₇ = −2.33, 𝑝 = @",
        "t<sub>27</sub> = 2.33, <i>p</i> = @",
        "_t_(27) = 2.33, **p** = @",
        r"$t\left(27\right) = 2.33$, \textit{p}~=~@",
        "tð27Þ ¼ 2.33, p ¼ @",
        "t(27) = 2·33, p = @",
        "t(27) = 2,33; p = @",
        "t(1,27) = 2.33, p = @",
        "t(27) =\n2.33,\np = @",
        "t = 2.33 on 27 degrees of freedom, p-value = @",
        "t = 2.33, p = @, df = 27",
        "df = 27, t = 2.33, p = @",
        "P = @ (t27 = 2.33)",
        "t(27) = 2.33, Cohen's d = 0.44, 95% CI [0.05, 0.83], p = @",
        "t(27) = 2.33, r = .41, two-tailed p = @",
        "t(27) = 2.33, paired t-test, #P = @",
        "t(27) = 2.33, Sig. (2-tailed) = @",
        "|t|(27) = 2.33 (Fig. 2A), p = @",
        "t = 2,33; gl = 27; p = @",
    ],
    ".013": [
        "F2,57 = 4.67, P = @",
        "F₂,₅₇ = 4.67, p = @",
        "F[2; 57] = 4.67, p = @",
        "F = 4.67, df1 = 2, df2 = 57, p = @",
        "F-statistic: 4.67 on 2 and 57 DF, p-value: @",
        "Fdiet × time(2,57) = 4.67, Ptime = @",
        "F(DFn=2, DFd=57) = 4.67, one-way ANOVA, Prob > F = @",
        "F1(2, 57) = 4.67, MSE = 1,204.5, p = @",
        "F(2, 57) = 4.67, η²ₚ = .14, p = @",
        r"$F(2, 57) = 4.67$, $\eta^2_p = .14$, $p = @$",
    ],
    ".012": [
        "χ22 = 8.85, p = @",
        "χ2[2] = 8.85, p = @",
        "χ(2)2 = 8.85, p = @",
        r"$\chi_2^2 = 8.85$, p = @",
        "χ²(2, N = 1,290) = 8.85, Cramér's V = .3, p = @",
        "X-squared = 8.85, df = 2, p-value = @",
        "Δχ2 = 8.85, Δdf = 2, p = @",
        "Chi² = 8.85, df = 2 (P = @)",
        "H(2) = 8.85, p = @",
        "QE(df = 2) = 8.85, I2 = 77%, p = @",
    ],
    ".034": ["r(48) = .30, p = @", "r = .30, p = @, N = 50", "Spearman's rho = .30, n = 50, p = @"],
    ".021": ["W = 120, Z = -2.31, p = @", "z = 2.31, OR = 1.4, Pr(>|z|) = @"],
}


@pytest.mark.parametrize(("right", "form"), [(right, form) for right, forms in FORMS.items() for form in forms])
def test_each_form_holds_with_its_p_and_fails_with_another(right, form):
    assert verdicts(f"Moths differed ({form.replace('@', right)}).") == ["consistent"]
    assert verdicts(f"Moths differed ({form.replace('@', '.61')}).") == ["decision_error"]


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("t(12) = 2.2, p = .05", "consistent"),
        ("t(12) = 2.15, p < .05", "decision_error"),
        ("t(27) = 2.33, p = .02", "inconsistent"),
        ("t(27) = 1.20, p = .05", "decision_error"),
        ("F(2, 107) = 4.42, p < .014", "consistent"),
        ("t(60) = 8.10, p = .000", "consistent"),
        ("t(60) = 8.10, p < .000", "inconsistent"),
        ("t(60) = 0.40, p = 6.91", "inconsistent"),
        ("t(60) = 19.00, p = 2.2e-16", "consistent"),
        ("z = 5.20, p = 2.0 × 10⁻⁷", "consistent"),
        ("z = 5.20, p = 2.0 × 10^-9", "inconsistent"),
        ("F(1, 30) < 1, p = .6", "consistent"),
        ("F(1, 30) < 1, p = .01", "decision_error"),
        ("t(27) = 0.3, n.s.", "consistent"),
        ("t(27) = 2.33, ns", "decision_error"),
        ("We used an alpha level of .01. It held, t(27) = 2.33, ns", "consistent"),
        ("F(1,62, 47,05) = 2,27; p = 0,124", "consistent"),
        ("χ2(40) = 1,210.4, p < .001", "consistent"),
        ("t(27) = 1.80, p = .042, one-tailed", "consistent"),
        ("All tests were one-sided. It rose, t(27) = 1.80, p = .042", "consistent"),
        ("All tests were one-sided. It rose, t(27) = 1.80, p = .042, two-tailed", "decision_error"),
        ("We did not use one-tailed tests. It rose, t(27) = 1.80, p = .042", "decision_error"),
        ("t(27) = 2.33, pHolm = .084", "consistent"),
        ("t(27) = 1.33, pHolm = .004", "decision_error"),
        ("We used Tukey's method. It rose, t(27) = 2.33, p = .084", "unchecked"),
        ("We made no Bonferroni correction. It rose, t(27) = 2.33, p = .084", "decision_error"),
        ("F(3, 60) = 0.50, p = .60, Greenhouse-Geisser", "consistent"),
        ("Welch's t(5) = 4.20, p = .0072", "consistent"),
        ("pseudo-F(2, 20) = 1.1, p = .01", "unchecked"),
        ("t(20) = 0.5; Levene's p = .01", "unchecked"),
        ("χ2(45) = 90.1, RMSEA = .04, p = .81", "unchecked"),
        ("t(27) = 2.33 and t(27) = 0.5, p = .028 and p = .62, respectively", "unchecked"),
        ("r = .30, p = .001, n = 10 mice", "unchecked"),
        ("F = 7.1, p = .3", "unchecked"),
        ("r = .03, p < .001, n = 14 345", "unchecked"),
        ("r = .03, p < .001, n = 14’345", "consistent"),
        ("t = 2.00, p = .046, df = 1 204", "unchecked"),
        ("r(20) = 1.4, p = .01", "inconsistent"),
        ("t(20) = 1.4, p = -.18", "inconsistent"),
        ("One-sided lesions slowed them, t(27) = 1.80, p = .042", "decision_error"),
        ("We set z = 0.5, p = 0.01", "unchecked"),
        ("χ1[2] = 4.98, P = 0.026", "consistent"),
        ("z = 5.20, p = 2.0 ✕ 10-7", "consistent"),
        ("z = 5.20, p = 2.0e^-7", "consistent"),
        ("z = 5.20, p ≈ 10−7", "consistent"),
        ("z = 5.20, p = 2.0−7", "unchecked"),
        ("t(60) = 1.10, .01 < p < .05", "decision_error"),
        ("t(60) = 1.10, p less than .05", "decision_error"),
        ("F(2, 30) = -3.1, p = .06", "inconsistent"),
        ("Someone tailed the car, t(27) = 1.80, p = .042", "decision_error"),
        ("t(27) = 2.33, p = .084 (corrected for three comparisons)", "consistent"),
        ("post hoc t(27) = 2.33, p = .084", "unchecked"),
        ("F(2, 57) = 4.67, t test, p = .61", "unchecked"),
        ("Seeds germinated sooner (t50 = 12.4, p = .3)", "unchecked"),
        ("χ2(1) = 4.0, p = .07 with Yates' correction", "unchecked"),
        ("F(2, 14) = 6.10; Mauchly's W = 0.8, p = .41", "unchecked"),
        ("Suppose t(1) = 0.5, p = 0.01", "unchecked"),
        ("We drew graphs with n = 100, r = 0.3, p = 0.05", "unchecked"),
        ("The Z-score was 1.2 (p = .01)", "unchecked"),
        ("The density was ρ = 0.9, N = 500, p = 0.3", "unchecked"),
        ("t(22) = 1.80, p = .043, directional.", "consistent"),
        ("BMI z = 0.45, p = .03", "unchecked"),
        ("Fisher's z = 0.31, p < .001", "unchecked"),
        ("U = 120, p = .03, r = .45, n = 40", "unchecked"),
        ("Mantel r = 0.3, n = 20, p = .001", "unchecked"),
        ("Dickey-Fuller t = -2.1, df = 100, p = .24", "unchecked"),
    ],
)
def test_verdict(text, verdict):
    assert verdicts(text) == [verdict]


@pytest.mark.parametrize(
    "text",
    [
        "The peak (x = 12; y = -3; z = 2.5; p = .3)",
        "Quasars at z = 2.31, p = 0.9",
        "T(20) = 37.5, p = 0.4 atm",
        "t12 = 5.4 h, p = .4",
        "The height (18) = 2.40, p = .60",
        "R1 = 0.39, p < 0.01",
        "χ2/df = 2.1, p = .01",
        "t(20) = 0.5, pH = 7.4",
        "t(20) = 0.5. Sex mattered, p = .01",
        "F(2, 57) = 4.67, η2 p = .14",
    ],
)
def test_what_is_no_test_is_not_reported(text):
    assert found(text) == ()


def test_each_p_goes_with_its_own_statistic():
    assert verdicts("(p = .006, t(20) = 3.1; p = .62, t(20) = 0.5)") == ["consistent"] * 2
    assert verdicts("r = .30, n = 50, p = .034; n = 10, r = .5, p = .14") == ["consistent"] * 2
    assert verdicts("p = .62; t(20) = 3.1, p = .006") == ["consistent"]


def test_the_record_shows_the_recomputed_range_and_the_exact_words():
    (statistic,) = found("Title\nMoths  fed more, $t_{27} = −2.3$, *p*\u00a0=\u00a0.30, at night.")
    assert statistic.quote.text == "t_{27} = −2.3$, *p*\u00a0=\u00a0.30"
    assert (statistic.quote.line, statistic.test, statistic.value, statistic.df) == (2, "t", -2.3, (27,))
    assert statistic.recomputed == (0.0263, 0.0328)
    assert "0.0263 to 0.0328" in statistic.note


def test_only_an_error_that_no_reading_explains_counts_towards_the_cap():
    text = "t(27) = 1.80, p = .042; t(27) = 2.33, p = .084; t(27) = 0.80, p = .01"
    assert [(s.verdict, s.unexplained) for s in found(text)] == [
        ("decision_error", False),
        ("decision_error", False),
        ("decision_error", True),
    ]


def test_a_pairwise_p_that_a_pooled_df_explains_says_so():
    (statistic,) = found("In pairwise comparisons, t(38) = 2.171, p = .034.")
    assert statistic.verdict == "inconsistent"
    assert "pooled error term" in statistic.note


def test_one_odd_result_does_not_stop_the_rest():
    assert verdicts("F(99999999, 99999999) = 9e+99, p = 1e-999. Then t(27) = 2.33, p = .028.")[-1] == "consistent"


def test_hidden_text_and_references_are_not_read():
    line = "t(27) = 0.1, p = .01"
    manuscript = Manuscript(
        text=f"{line}\n{line}\n{line}",
        format="text",
        hidden=(Hidden(start=0, end=20, reason="white"),),
        labels=(Label(start=42, end=62, part="references"),),
    )
    assert [statistic.quote.line for statistic in check_statistics(manuscript)] == [2]
    assert count_p_values(manuscript) == 1


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("Term\tb\tt\tdf\tp\nLight\t1.1\t2.33\t27\t.028\nWind\t0.1\t0.20\t27\t.01", ["consistent", "decision_error"]),
        ("df1\tdf2\tF value\tPr(>F)\nLight\t2\t57\t4.67\t0.013*", ["consistent"]),
        ("Term\tF(2, 57)\tP\tF(1, 27)\tP\nLight\t4.67\t.013\t5.43\t< .001", ["consistent", "inconsistent"]),
        ("Term\tt (df)\tp-value\nLight\t2.33 (27)\t.028", ["consistent"]),
        ("Term\tz\tp (adj)\nLight\t2.31\t.084", ["consistent"]),
        ("Model\tdf\tAIC\tχ2\tΔχ2\tp\nFull\t10\t543.8\t-270.9\t21.39\t.003", ["unchecked"]),
        ("Model\tdf\tAIC\tΔχ2\tΔdf\tp\nFull\t10\t543.8\t21.39\t7\t.003", ["consistent"]),
        ("Term\tdf\tF\tp\nLight\t2\t4.67\t.013", ["unchecked"]),
        ("Term\tdf\tMS\tF\tp\nLight\t2\t9.34\t4.67\t.013\nError\t57\t2.00", ["consistent"]),
        ("Term\tdf\tMS\tF\tp\nLight\t2\t9.34\t4.67\t.13\nError\t57\t2.00", ["decision_error"]),
        ("Term\tdf\tMS\tF\tp\nLight\t2\t9.34\t4.67\t.13\nError\t57\t0.50", ["unchecked"]),
        ("Term\tz\tp\na\t1.290\t.198\nb\t-0.913\t.361\nc\t1.150\t.251\nd\t1.130\t.257", ["consistent"] * 4),
        ("Term\tz\tp\na\t1.290\t.198\nb\t-1.913\t.056", ["inconsistent", "consistent"]),
        ("Term\tz\tp\nBy night\nLight\t2.31\t.021\nTable 2\nLight\t2.31\t.9", ["consistent"]),
        ("Pair\tr\tn\tp\nLight\t.60\t10\t.08", ["inconsistent"]),
        ("Pair\tSpearman's r\tn\tp\nLight\t.60\t10\t.08", ["unchecked"]),
        ("Table 1. Partial correlations\nPair\tr\tn\tp\nLight\t.45\t20\t.07", ["unchecked"]),
        ("Pair\tr(20)\tp\nLight\t.45\t.046", ["unchecked"]),
        ("Region\tx\ty\tz\tp\nInsula\t30\t20\t2\t.4", []),
        ("Term\tz\tp\na\t0.1\t.01\nb\t0.2\t.01\nc\t0.3\t.01", ["unchecked"] * 3),
    ],
)
def test_tables(table, expected):
    assert verdicts(table) == expected


def test_p_values_are_counted_in_sentences_and_tables():
    text = "One (p = .03), two (P < 10−5), but not pH = 7 or p. 45.\nTerm\tp\nLight\t.04\nWind\t<.001\nRain\tNA"
    assert count_p_values(Manuscript(text=text, format="text")) == 4
