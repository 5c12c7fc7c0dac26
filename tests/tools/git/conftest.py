import pytest

from tests.repositories import Clone


@pytest.fixture
def shop():
    return Clone.new()
