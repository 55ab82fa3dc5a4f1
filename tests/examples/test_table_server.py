import json
import re

import httpx
import pytest

import barkrules

FAULTY = """
rule {name} {{
  on {moment} {{ walker.tips = 1 / (walker.seat - {seat}) }}
}}
"""


@pytest.fixture
def connect(serve):
    clients = []

    def client(*arguments):
        origin = serve("--seed", 7, "--bot", "random", *arguments)
        headers = {"Origin": origin}
        clients.append(httpx.Client(base_url=f"{origin}/api", headers=headers, trust_env=False))
        return clients[-1]

    yield client
    for each in clients:
        each.close()


def click(state, option=None):
    view = state["view"]
    option = option or next((each["id"] for each in view["options"]), "")
    return {"game": state["game"], "revision": view["revision"], "option": option}


def play_until(client, done):
    state = client.get("/state").json()
    while not done(state):
        path = "/play" if state["view"]["options"] else "/bot"
        state = client.post(path, json=click(state)).raise_for_status().json()
    return state


def test_the_browser_gets_only_its_own_seats_secrets(connect, base_rules):
    client = connect("--players", 3)
    sent = []

    def is_over(state):
        sent.append(json.dumps(state))
        return state["view"]["over"]

    walkers = play_until(client, is_over)["view"]["walkers"]
    before_the_end = "".join(sent[:-1])
    # The same seed deals the same two goals first, and the one that was not kept is ours to know.
    dealt = base_rules.new_game(3, 7).view(0).walkers[0].goals
    theirs = {goal for walker in walkers[1:] for goal in walker["goals"]} - set(dealt)
    assert theirs
    assert walkers[0]["goals"][0] in before_the_end
    assert not [goal for goal in theirs if f'"{goal}"' in before_the_end]
    assert {json.loads(each)["view"]["seat"] for each in sent} == {0}
    assert "seed" not in before_the_end


def test_a_stale_or_wrong_click_changes_nothing(connect):
    client = connect()
    first = client.get("/state").json()
    state = client.post("/play", json=click(first)).json()
    stale = click(state) | {"revision": first["view"]["revision"]}
    good = click(state)
    for path, body, status in [
        ("/play", stale, 409),
        ("/undo", stale, 409),
        ("/play", good | {"game": "another"}, 409),
        ("/new", stale, 409),
        ("/bot", stale, 409),
        ("/play", good | {"option": "move:nowhere"}, 409),
        ("/play", good | {"option": ["roll"]}, 400),
        ("/play", good | {"revision": None}, 400),
        ("/play", [], 400),
    ]:
        response = client.post(path, json=body)
        assert (response.status_code, list(response.json())) == (status, ["error"])
    assert client.post("/play", content=b"\xff{").status_code == 400
    assert client.get("/play").is_client_error
    assert client.get("/picture", params={"card": "nothing"}).status_code == 404
    assert client.get("/why", params={"option": "?"}).json()["text"]
    assert client.get("/state").json() == state


def test_other_sites_cannot_use_the_table(connect):
    client = connect()
    state = client.get("/state").json()
    for origin in "http://other.invalid", "null", "http://127.0.0.1":
        for path in "/play", "/new":
            response = client.post(path, json=click(state), headers={"Origin": origin})
            assert response.status_code == 403
    assert client.get("/state", headers={"Host": "other.invalid"}).status_code == 400
    response = client.get("/state")
    assert response.json() == state
    assert "frame-ancestors 'none'" in response.headers["content-security-policy"]


def test_play_goes_on_after_faults_in_set_up_and_in_any_seat(connect, write_pack):
    faults = ("early", "game.setup", 0), ("own", "move.end", 0), ("theirs", "move.end", 1)
    text = "".join(FAULTY.format(name=name, moment=at, seat=seat) for name, at, seat in faults)
    client = connect(write_pack(text))
    state = play_until(client, lambda state: state["view"]["round"] == 2)
    assert state["faults"] == 3
    assert "cards.bark" not in json.dumps(state)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["--players", 9], "players must be"), (["--bot", "nobody"], "there is no bot")],
)
def test_a_wrong_call_is_explained(start_table, arguments, message):
    process = start_table("--port", 0, *arguments)
    assert re.fullmatch(f"Error: {message}.*\n", process.stderr.read())


@pytest.mark.parametrize("name", ["server.py", "table.py"])
def test_the_example_uses_only_public_names(request, name):
    source = (request.config.rootpath / "docs/examples/table" / name).read_text("utf-8")
    modules = set(re.findall(r"^(?:from|import) (barkrules\S*)", source, re.MULTILINE))
    assert modules == {"barkrules", "barkrules.bots"}
    assert set(re.findall(r"barkrules\.(\w+)\(", source)) <= set(barkrules.__all__)
    assert not re.search(r"\._[a-z]", source)
