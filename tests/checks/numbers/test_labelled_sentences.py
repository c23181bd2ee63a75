import json
import re
from pathlib import Path

from checks.granularity.check import check_granularity
from checks.statistics.check import check_statistics
from core.numbers import FLAGGED
from tests.support.integrity import manuscript


def lines(name):
    return [line for line in Path(__file__).with_name(name).read_text("utf-8").split("\n") if line and line[0] != "#"]


def is_impossible(text):
    return any(result.verdict in FLAGGED for result in check_granularity(manuscript(text)))


def has_its_verdicts(case):
    expected = {abs(each["value"]): each["verdict"] for each in case["expected"]}
    found = {abs(result.value): result.verdict for result in check_statistics(manuscript(case["text"]))}
    if case.get("may_leave_unchecked"):
        found = {value: expected[value] if verdict == "unchecked" else verdict for value, verdict in found.items()}
    return {value: verdict for value, verdict in found.items() if value in expected or verdict in FLAGGED} == expected


def fits(label, text):
    if label in ("+", "-"):
        return is_impossible(text) == (label == "+")
    initials = "".join(result.verdict[0] for result in check_statistics(manuscript(text)))
    return re.fullmatch("[cu]*" if label == "0" else label, initials)


def test_statistics_labelled_with_scipy():
    cases = list(map(json.loads, lines("statistics.jsonl")))
    assert (len(cases), [case["text"] for case in cases if not has_its_verdicts(case)]) == (118, [])


def test_granularity_labelled_by_exact_arithmetic():
    cases = list(map(json.loads, lines("granularity.jsonl")))
    assert (len(cases), [c["text"] for c in cases if is_impossible(c["text"]) != c["impossible"]]) == (53, [])


def test_odd_forms_and_lookalikes():
    cases = lines("sentences.txt")
    assert cases
    assert [case for case in cases if not fits(*case.replace("⏎", "\n").split(" ", 1))] == []
