import pytest

from tests.core.agents.codex.rollouts import Rollout


@pytest.fixture(params=[False, True], ids=["legacy", "paginated"])
def paginated(request):
    return request.param


@pytest.fixture
def asked(paginated):
    """A rollout in each dialect, just after its first prompt."""
    return Rollout(paginated).prompt("Fix the cart")
