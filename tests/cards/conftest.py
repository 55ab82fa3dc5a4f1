import pytest


@pytest.fixture(scope="session")
def variable():
    """`variable(game, id, owner)` is a pack's variable, as a spectator sees it."""
    return lambda game, id, owner=None: game.view(None).variable(id, owner).value
