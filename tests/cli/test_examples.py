from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize("suffix", ["pdf", "md"])
def test_the_checks_find_the_planted_faults_and_none_in_the_revision(preprint, suffix):
    files = [EXAMPLES / f"{name}.{suffix}" for name in ("manuscript", "manuscript-revised")]
    found = [
        (
            [row["verdict"] for row in paper["statistics"] + paper["granularity"] if row["verdict"] != "consistent"],
            paper["markers"]["data"]["kind"],
            paper["markers"]["coi"]["status"],
        )
        for paper in preprint("check", *files, "--json").lines
    ]
    assert found == [(["decision_error", "inconsistent"], "on_request", "absent"), ([], "repository", "present")]
