import statistics
from itertools import combinations_with_replacement

import pytest
from hypothesis import given
from hypothesis import strategies as st

from checks.granularity.arithmetic import sd_is_possible
from checks.granularity.check import check_granularity
from checks.notation.printed import printed
from core.manuscript import Manuscript

TABLE = (
    "Finding\tOak (n = 52)\tAsh (n = 50)\nAge, mean (SD)\t12 (3)\t11 (4)\nMites\t14 (@)\t9 (18.0)\nIn the lining\n"
    "Moss\t26 (50.0)\t5 (10.0)\nWool\t13 (25.0)\t6 (12.0)\nHair\t39 (75.0)\t7 (14.0)\nBark\t52 (100)\t8 (16.0)"
)


def found(text):
    return check_granularity(Manuscript(text=text, format="text"))


def flagged(text):
    return [result.test for result in found(text) if result.verdict == "inconsistent"]


@pytest.mark.parametrize(
    ("text", "possible", "impossible", "test"),
    [
        ("Keepers (N = 20) rated it on a single 7-point Likert item (M = @).", "4.35", "4.33", "GRIM"),
        ("Twenty keepers answered one item from 1 (never) to 5 (always); the mean was @.", "4.35", "4.33", "GRIM"),
        ("Twenty keepers took part. They answered one 1-7 item. The mean was @.", "4,35", "4,33", "GRIM"),
        ("On average, the 20 crows hid @ nuts.", "4.35", "4.33", "GRIM"),
        ("Mean clutch size was @ (n = 20 nests).", "4.35", "4.33", "GRIM"),
        ("Age in whole years averaged @ in the 20 keepers.", "21.35", "21.37", "GRIM"),
        ("Ten guides answered three items scored 1-5; the item average was @.", "3.33", "3.34", "GRIM"),
        ("The sum of five 1-5 items averaged @ (n = 20).", "18.35", "18.33", "GRIM"),
        ("On one 1-7 item, means were 4.35 for cooks (n = 20) and @ for maids (n = 21).", "3.38", "3.40", "GRIM"),
        ("The 8 keepers answered one 1-7 item (M = @).", "3.12", "3.14", "GRIM"),
        ("The 8 keepers answered one 1-7 item (M = @).", "3.13", "3.11", "GRIM"),
        ("The 20 keepers answered one 1-5 item (M = @).", "5.00", "5.50", "GRIM"),
        ("The 10 keepers answered one 1-5 item (M = 3.50, SD = @).", "0.53", "0.30", "GRIMMER"),
        ("The 10 keepers answered one 5-point item (M = 3.00, SD = @).", "2.00", "2.91", "GRIMMER"),
        ("One 0-10 item gave M ± SD = 3.50 ± @ (n = 10).", "0.71", "0.78", "GRIMMER"),
        ("One item (1 = never, 7 = always) went to a class of 20 (mean rating @).", "4.35", "4.33", "GRIM"),
        ("The mean of the 20 integer ratings was @.", "4.35", "4.33", "GRIM"),
        ("We counted the seeds in each of 20 pods (mean @).", "4.35", "4.33", "GRIM"),
        ("The summed score of six yes/no items averaged @ (N = 20).", "4.35", "4.33", "GRIM"),
        ("The 10 crows hid 3.50 nuts on average (SD = @).", "0.53", "0.30", "GRIMMER"),
        ("One 1-5 item (M = 3.50, Mdn = 3.5, SD = @, n = 10).", "0.53", "0.30", "GRIMMER"),
        ("In the fed group (n = 37), @% flew.", "43.2", "45.0", "percentage"),
        ("We ringed 37 crows, @% of which flew.", "43.2", "45.0", "percentage"),
        ("In 37 keepers, @% had a cold.", "43.2", "45.0", "percentage"),
        ("The 20 keepers answered a mean of @ of the 30 questions correctly.", "14.35", "14.33", "GRIM"),
        ("Among 37 crows, the prevalence of mites was @%.", "43.2", "45.0", "percentage"),
        ("Mites were found in 10 nests (@% of 21).", "47.6", "52.4", "percentage"),
        ("Mites were found in @% (n = 10) of the 21 nests.", "47.6", "52.4", "percentage"),
        ("Prevalence was @% among the 37 crows.", "43.2", "45.0", "percentage"),
        ("We examined 52 nests; 14 (@%) had mites.", "26.9", "23.1", "percentage"),
        ("Of 52 nests, 38 (73.1%) were clean and 14 (@%) had mites.", "26.9", "23.1", "percentage"),
        (TABLE, "26.9", "23.1", "percentage"),
        ("Moulting (0 = no, 1 = yes) had M = 0.30 and SD = @ among 100 crows.", "0.46", "0.35", "DEBIT"),
        ("Twenty-fıve keepers answered one 1-7 item (M = @).", "4.36", "4.35", "GRIM"),
        ("In 2019 140 of 520 nests (@%) had mites.", "26.9", "28.8", "percentage"),
        ("Mites were found in 1'400 of 5'200 nests (@%).", "26.9", "28.8", "percentage"),
        ("Of the 37 crows, @% flew.", "43.2", "45.0", "percentage"),
        ("We enrolled 37 keepers (@% female).", "43.2", "45.0", "percentage"),
        ("It was seen in @% of the 37 crows.", "43.2", "45.0", "percentage"),
        ("Mites were found in 14 of 52 nests (@%).", "26.9", "28.8", "percentage"),
        ("Mites were found in 14 (@%) of the 52 nests.", "27", "29", "percentage"),
        ("Mites were common (@%, 14/52).", "26.9", "28.8", "percentage"),
        ("Of 52 nests, 14 had mites (@%).", "26.9", "28.8", "percentage"),
        ("Finding\tn/N (%)\nMites\t14/52 (@)", "26.9", "28.8", "percentage"),
    ],
)
def test_a_possible_value_holds_and_an_impossible_one_is_flagged(text, possible, impossible, test):
    assert {result.verdict for result in found(text.replace("@", possible))} == {"consistent"}
    assert flagged(text.replace("@", impossible)) == [test]


@pytest.mark.parametrize(
    "text",
    [
        "The 20 runners lost a mean of 4.33 kilos.",
        "The 20 smokers smoked a mean of 4.33 cigarettes per day.",
        "The mean number of hours slept was 7.33 (n = 20).",
        "The mean number of foci was 7.35 (n = 3 experiments).",
        "The 20 keepers completed a 7-point scale (M = 4.33).",
        "The 20 keepers each rated 30 faces on a single 1-7 item (M = 4.33).",
        "The 20 keepers answered one question about their weight (M = 74.33).",
        "The 20 keepers (age: M = 34.33) answered one 1-7 item.",
        "The 20 keepers answered one 1-7 item (adjusted M = 4.33).",
        "The 20 keepers answered one 1-7 item (4.35 ± 0.21, mean ± SEM).",
        "Of the 20 keepers, 18 answered one 1-7 item (M = 4.33).",
        "Pupils in 20 schools answered one 1-7 item (M = 4.33).",
        "The proportion correct (0 = wrong, 1 = right) had M = 0.80, SD = 0.10, N = 200.",
        "Sex (1 = male, 2 = female) had M = 1.30 and SD = 0.46 among 200 keepers.",
        "The 20 keepers answered one 1-7 item. Their mean grade was 3.33.",
        "The number of visits was low, and mean liking was 4.33 (n = 20).",
        "Among 12 zoos, 55% of the budget went on hay.",
        "Keepers came to 70% of the 48 planned sessions.",
        "Most nests (70.0%, n = 28) held two eggs.",
        "Grade 3/4 events (65%) were common.",
        "Of 52 chicks, 12 males (40%) had mites.",
        "It was 26.9% vs 18.0% (14/52, 9/50).",
        "Mites were found in 2 of 3 nests (66.6%).",
        "Of the 42 keepers, 91% were women.",
        "Weighted prevalence was 28.8% (14/52).",
        "The 20 keepers answered one 1-7 item before and after lunch (M = 4.33).",
        "The 20 keepers rated the cages on one 1-7 item (M = 4.33).",
        "The 20 oaks bore a mean of 4.33 million seeds.",
        "In 12 zoos, 55% died.",
        "Few nests were lost (4/20, 80%).",
        "The 20 panels gave a mean of 4.33 kilowatts.",
        "The 20 farms had a mean income of 4.33 guineas.",
        "The 20 keepers answered one 1-7 item (95% CI of the mean 4.33 to 5.10).",
        "The 20 keepers answered one 1-7 item, for which Lee (2010) reported M = 4.33.",
        "After 12 meals, 55% improved.",
        "In 37 crows, 45.0% increased uptake was seen.",
        "A 1/10 dilution (5%) was used.",
        "Mites were found on 14 of 52 chicks (30% male).",
        "Of 52 nests, 40 (76.9%) were opened, and 14 (35.0%) had mites.",
        "Of 52 nests, 14 (28.0%) had mites.",
        "We enrolled 52 keepers; 14 (35.0%) in the night group had a cold.",
        "We enrolled 12 345 keepers (45.1% female).",
        "We enrolled 12’345 keepers (45.1% female).",
        "The crows (n = 12 345) hid a mean of 4.37 nuts.",
        "The 12 020 crows hid a mean of 4.33 nuts.",
        "Mites were in 1 034 (10.3%) of 10000 nests.",
        "Mites were in 1 034 of 10000 nests (10.3%).",
        TABLE.replace("@", "28.0"),
        TABLE.replace("@)\t9 (18.0", "6.1)\t9 (3.9"),
    ],
)
def test_what_may_be_sound_is_not_flagged(text):
    assert flagged(text) == []


def test_the_note_names_the_nearest_possible_means():
    (result,) = found("Birds\nIt rained. The 20 crows hid a mean of 4.33 nuts. Then they left.")
    assert (result.quote.text, result.quote.line, result.n) == ("The 20 crows hid a mean of 4.33 nuts.", 2, 20)
    assert "4.300 and 4.350" in result.note


def test_a_percentage_that_another_count_gives_is_only_a_slip():
    results = found("Mites were in 14/52 (28.8%) and fleas in 14/52 (28.0%).")
    assert [(result.verdict, result.slip) for result in results] == [("inconsistent", True), ("inconsistent", False)]


@given(st.lists(st.integers(2, 14), min_size=3, max_size=40), st.sampled_from([statistics.stdev, statistics.pstdev]))
def test_real_data_are_never_flagged(sums, spread):
    data = [total / 2 for total in sums]
    text = (
        f"The average of two 1-7 items was M = {statistics.mean(data):.2f} (SD = {spread(data):.2f}, n = {len(data)})."
    )
    assert [result.verdict for result in found(text)] == ["consistent"]


def test_grimmer_admits_every_sd_that_data_can_give_and_few_others():
    samples = [sample for sample in combinations_with_replacement(range(1, 6), 6) if sum(sample) == 20]
    real = {f"{statistics.stdev(sample):.2f}" for sample in samples}
    every = [f"{hundredths / 100:.2f}" for hundredths in range(400)]
    admitted = {sd for sd in every if sd_is_possible(printed("3.33"), printed(sd), 6, scale=(1, 5), divisor=5)}
    assert real <= admitted
    assert len(admitted - real) <= 2
