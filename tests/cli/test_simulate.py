import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import barkrules

QUICK = "--bot", "random", "--jobs", "1"
SHORT = "rule dusk { modify game.rounds = 2 }\n"
NAME = "<b>Zoë</b> & [red]Co"
SINKHOLE = "event sinkhole { instant: true, on event.apply { walker.tips = 1 / (round - round) } }"


def test_json_is_the_report(run, base_rules):
    result = run("simulate", *QUICK, "--games", "3", "--seed", "4", "--format", "json")
    report = barkrules.simulate(base_rules, games=3, seed=4, bot="random")
    assert (result.exit_code, json.loads(result.stdout)) == (0, report.model_dump(mode="json"))


def test_the_table_shows_names_as_typed(run, pack):
    result = run("simulate", pack(f'goal zoe "{NAME}" {{ score 1 }}'), *QUICK, "--games", "2")
    assert NAME in result.stdout
    assert "2 games of base, mine for 4 players, bot random, seed 0." in result.stdout


@pytest.mark.parametrize(
    ("name", "start"), [("r.HTML", "<!DOCTYPE html>"), ("r.json", "{"), ("r.txt", "Balance report")]
)
def test_a_file_takes_its_format_from_its_name(run, name, start):
    assert run("simulate", *QUICK, "--games", "1", "--output", name).exit_code == 0
    assert Path(name).read_text(encoding="utf-8").startswith(start)
    assert run("simulate", *QUICK, "--games", "2", "--output", name).exit_code == 0


def test_a_file_that_is_no_report_is_kept(run):
    text = '{"barkrules_pack": 1, "pack": {"id": "windy", "needs": ["base"]}, "cards": []}'
    Path("windy.json").write_text(text)
    call = "simulate", "windy.json", *QUICK, "--output", "windy.json"
    refused = run(*call, "--games", "1000000")
    assert refused.exit_code == 1
    assert "add --force" in refused.stderr
    assert Path("windy.json").read_text() == text
    assert run(*call, "--games", "1", "--force").exit_code == 0
    assert json.loads(Path("windy.json").read_text())["games"] == 1


@pytest.mark.parametrize("name", ["r.txt", "r.html"])
def test_a_report_holds_no_command_to_a_runner(run, pack, name):
    call = "simulate", pack('goal g "::error::##[error]x" { score 1 }'), *QUICK, "--games", "1"
    assert run(*call, "--output", name).exit_code == 0
    for text in run(*call).output, Path(name).read_text(encoding="utf-8"):
        assert "[error]x" in text
        assert "##[" not in text
        assert "\n::" not in text


def test_by_default_it_plays_until_the_cards_are_clear(run, pack):
    result = run("simulate", pack(SHORT + "goal windfall { score 200 }"), *QUICK)
    assert result.stderr == "1 of 1 card cleared after 250 games.\n"
    assert "Windfall: Pays about $" in result.stdout


def test_weak_also_catches_a_card_that_nobody_takes(run, pack):
    call = "simulate", pack(SHORT + "goal ruin { score -100 }"), "--jobs", "1", "--games", "120"
    failed = run(*call, "--fail-on", "weak")
    assert failed.exit_code == 1
    assert "Ruin (mine:goal:ruin) is ignored" in failed.stderr


def test_an_older_version_keeps_the_other_named_packs(run, pack):
    Path(pack("goal windfall { score 60 }")).rename("old")
    call = "simulate", pack("goal windfall { score 50 }"), "double_dogs", *QUICK, "--games", "2"

    def against(old):
        return json.loads(run(*call, "--format", "json", "--against", old).stdout)["against"]

    assert [card["id"] for card in against("old")["cards"]] == ["mine:goal:windfall"]
    assert against("base")["packs"] == ["base"]
    assert against("double_dogs")["packs"] == ["base", "double_dogs"]
    assert "Windfall: Was " in run(*call, "--against", "old").stdout


def test_the_gate(run, pack):
    call = "simulate", pack(SHORT + "goal windfall { score 200 }"), *QUICK, "--games", "80"
    failed = run(*call, "--fail-on", "Strong, weak")
    assert failed.exit_code == 1
    assert failed.stderr.startswith("Error: Windfall (mine:goal:windfall) is strong. Pays about $")
    assert run(*call, "--fail-on", "weak", "--fail-on", "unseen").exit_code == 0


def test_the_gate_catches_dogs_that_cannot_be_dealt_and_does_not_wait_for_them(run, pack):
    printed = "size: small, likes: sniff, speed: 3, length: 3, pay: 12"
    mine = pack(f"""{SHORT}
        neighborhood chelsea {{ key: "CH", side: west, actions: [sniff] }}
        board small {{ map: "CH CH CH CH CH CH" }}
        dog rex {{ home: yorkville, {printed} }}
        dog fifth {{ home: chelsea, min_players: 5, {printed} }}
    """)
    result = run("simulate", mine, *QUICK, "--fail-on", "unseen", "--format", "json")
    assert (result.exit_code, json.loads(result.stdout)["games"]) == (1, 250)
    assert "rex) is unseen. Was never dealt. Its home is not on this board." in result.stderr
    assert "fifth) is unseen. Was never dealt. It needs 5 players." in result.stderr


def test_a_faults_seed_plays_it_again(run, pack):
    result = run("simulate", pack(SINKHOLE), *QUICK, "--games", "8", "--format", "json")
    fault = json.loads(result.stdout)["faults"][0]
    assert result.exit_code == 1
    assert f"card mine:event:sinkhole, seed {fault['seed']}" in result.stderr
    again = f"play mine --people 0 --players 4 --bot random --seed {fault['seed']}"
    assert fault["message"] in run(*again.split()).stderr


def test_a_bot_in_the_current_folder(run, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    Path("folder_bots.py").write_text("from barkrules.bots import RandomBot as Mine")
    assert (
        run("simulate", "--bot", "folder_bots:Mine", "--games", "2", "--jobs", "2").exit_code == 0
    )


@pytest.mark.parametrize(
    "call",
    [
        "--games 0",
        "--bot nobody",
        "--fail-on fair",
        "--margin nan",
        "--setting difficulty=silly",
        "--output nowhere/r.html",
        "--output r.pdf",
        "--output report",
        "--games 5 --most-games 9",
        "--scheduler=",
        "--scheduler nonsense://127.0.0.1:x",
    ],
)
def test_a_wrong_call(run, call):
    assert run("simulate", *call.split()).exit_code == 2


def test_a_missing_extra(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert 'pip install ".[dask]"' in run("simulate", "--scheduler", "unused").stderr


@pytest.mark.skipif(sys.platform == "win32", reason="it signals a process group")
def test_ctrl_c_reports_what_has_finished(write_pack):
    call = "simulate", write_pack(SINKHOLE), "--games", "1000000", "--jobs", "2", "--format", "json"
    with subprocess.Popen(
        [sys.executable, "-m", "barkrules", *call, "--bot", "random"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        first = process.stderr.readline()
        os.killpg(process.pid, signal.SIGINT)
        printed, complaints = process.communicate(timeout=60)
    report = json.loads(printed)
    assert first.startswith("Fault: ")
    assert (process.returncode, complaints) == (130, "")
    assert 0 < report["games"] + report["faulted"] == 1_000_000 - report["unplayed"]
