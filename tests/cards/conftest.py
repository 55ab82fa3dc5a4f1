import pytest


@pytest.fixture(scope="session")
def variable():
    """`variable(game, id, owner)` is a pack's variable, as a spectator sees it."""

    def read(game, id, owner=None):
        shown = {(each.id, each.owner): each.value for each in game.view(None).variables}
        return shown[id, owner]

    return read
