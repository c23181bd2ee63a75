# ruff: noqa: E501
import pytest

from checks.profile import profile_of
from core.manuscript import Author
from tests.support.statements import marker, written

WATCHED = ("data", "code", "ethics", "registration", "power", "coi")
# The checks that are required | title | methods
PAPERS = """
data ethics coi registration power | Tea for colds: a randomised controlled trial | Patients were randomly assigned to tea or water.
data ethics coi registration power | Tea for colds | We enrolled 80 patients with a cold at our hospital. Patients were randomised to tea or placebo, and clinical symptoms of the disease were scored after treatment.
data ethics coi power | Framing and choice | We recruited 200 participants online. Participants were randomly assigned to one of two conditions.
data ethics coi | Sleep in nurses | We surveyed 400 nurses about their sleep.
data ethics coi | Sleep in students | Forty undergraduates took part for course credit.
data ethics coi | Outcomes of hip surgery | We reviewed the medical records of 300 patients.
data ethics coi | Tumour markers | Tumour biopsies were obtained from 40 patients.
data ethics coi | Views of midwives | Semi-structured interviews were conducted with 18 midwives.
data ethics coi | Reaction times | Twenty-four healthy volunteers (12 female) participated in the experiment.
data ethics coi | Liver growth | Mice were housed in pairs and killed at eight weeks.
data ethics coi | Liver growth | We used male C57BL/6J mice aged eight weeks.
data ethics coi power | A drug for fibrosis | Rats were anaesthetised. Rats were divided into three groups and given the drug or saline.
data ethics coi | Fin repair | Adult zebrafish were anaesthetised in tricaine.
data ethics coi | Song in tits | Great tits were caught in mist nets and ringed.
data coi | Wing growth | Flies were reared at 25 degrees. Wing area was measured in 40 flies.
data coi | Worm ageing | Animals were maintained on agar and were randomly assigned to plates. Lifespan of C. elegans was measured daily.
data coi | A kinase in HeLa cells | HeLa cells were cultured in fetal bovine serum, transfected, washed in buffer and stained with a mouse antibody. Cells were centrifuged.
data coi | A kinase in fibroblasts | Mouse embryonic fibroblasts were treated with the drug. Growth was measured daily.
data coi | Barley yield | Plots were randomly assigned to fertiliser treatments. Yield was measured at harvest.
data coi | Diet in NHANES | We analysed data from NHANES. Participants completed a diet recall. Participants were excluded if pregnant.
data coi registration | Tea for colds: a systematic review and meta-analysis | We searched PubMed for trials in which patients were randomised to tea.
coi | Tea and colds: a narrative review | Many trials have enrolled patients.
| On sums of squares | Theorem 1. Every number is such a sum. ¶ Proof. By induction. ¶ Lemma 2. It holds.
code | Flocking | We simulated 500 agents on a torus. Simulations were run for 1000 steps.
data code coi | A better tagger | We trained a transformer on the news corpus. The model was trained for 10 epochs and evaluated on three benchmarks.
data code coi | Snail tracks | Tracks were measured with custom Python scripts. Speed was measured each second.
ethics coi registration power | Tea for colds: study protocol for a randomised trial | Patients will be recruited from clinics. Patients will be randomly assigned to tea or water.
data coi | Steel fatigue | Specimens were machined from bar stock and the crack length was measured.
data coi | Wages and trade | We use data from the World Bank on 90 countries.
data ethics coi | Old brains | DNA was extracted from the postmortem cortex of six individuals.
coi | Study protocol for a new index | The code will be available on GitHub.
data ethics coi | A rare variant | We recruited 12 patients. We compared our variants with data in gnomAD.
code | A mating market | We simulated a town. Simulations were run for women who then participated in the market.
data coi | Stool microbes | We built a classifier using data from a previously published study. Participants were recruited in Toronto.
data ethics coi power | A drug and choice | Sixty volunteers took part. Each subject was randomly allocated to one of three drug groups.
| Two strains of a virus | We solve the system in Eq. 1. Eq. 2 gives the equilibrium. The Jacobian has two roots. We derive the threshold from Eq. 3.
"""


@pytest.mark.parametrize("line", PAPERS.strip().splitlines())
def test_which_checks_are_required(line):
    required, title, body = (part.strip() for part in line.split("|"))
    profile = profile_of(written(body.replace(" ¶ ", "\n\n"), title=title), anonymised=False)
    assert {name for name in WATCHED if profile.applies[name] == "yes"} == set(required.split())


def test_a_required_check_quotes_the_words_that_require_it():
    profile = profile_of(written("It was cold. Mice were housed in pairs."), anonymised=False)
    assert profile.grounds["ethics"].quote.text == "Mice were housed in pairs."


def test_other_studies_subjects_require_nothing():
    body = "## Introduction\n\nIn earlier trials, patients were recruited and randomised to tea."
    applies = profile_of(written(body), anonymised=False).applies
    assert (applies["ethics"], applies["blinding"]) == ("no", "no")


def test_a_letter_without_headings_is_read_past_its_introduction():
    body = "## Introduction\n\n" + "Snails are slow. " * 300 + "\n\nMice were housed in pairs."
    assert profile_of(written(body), anonymised=False).applies["ethics"] == "yes"


@pytest.mark.parametrize(("authors", "expected"), [(1, "if_present"), (2, "yes")])
def test_contributions_are_required_of_two_or_more_authors(authors, expected):
    manuscript = written("Yield was measured.").but(authors=(Author(name="Ada Example"),) * authors)
    assert profile_of(manuscript, anonymised=False).applies["contributions"] == expected


@pytest.mark.parametrize(
    ("printed", "name"),
    [
        ("UK Biobank", "UK Biobank"),
        ("Cancer Genome Atlas", "TCGA"),
        ("Alzheimer’s Disease Neuroimaging Initiative", "ADNI"),
        ("Demographic and Health Survey", "Demographic and Health Surveys"),
    ],
)
def test_a_cohort_that_is_drawn_on_is_named_however_it_is_written(printed, name):
    assert profile_of(written(f"We used data from the {printed}."), anonymised=False).cohorts == (name,)


def test_a_pointer_to_the_funding_statement_gives_way_to_the_statement():
    body = "## Notes\n\nFunding: See page 20\n\n## Acknowledgements\n\nThis work was funded by the Example Trust."
    assert marker("funding", body).quote.text == "This work was funded by the Example Trust."


def test_disclosures_that_are_not_of_interests_give_way_to_those_that_are():
    body = "## Disclosures\n\nThe plan was preregistered.\n\n## Conflicts of interest\n\nAE wrote the program."
    assert "AE wrote the program." in marker("coi", body).quote.text
