import pytest

from checks.included_studies import included_studies
from tests.support.integrity import manuscript


@pytest.mark.parametrize(("written", "count"), [("5", 5), ("five", 5), ("fıve", 5), ("twenty-one", 21)])
def test_a_review_may_count_its_studies_in_words(written, count):
    references = [f"Quill Z. Snail trial {number}. J Imag Biol. 2019." for number in range(count)]
    assert len(included_studies(manuscript(f"We included {written} trials [1-{count}].", references))) == count
