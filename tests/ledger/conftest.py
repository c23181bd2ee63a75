import pytest

from tests.support.ledger import Claims


@pytest.fixture
def claims(preprint, tmp_path):
    return Claims(preprint, tmp_path)
