import sys
from pathlib import Path


def test_render_says_what_it_drew(run, pack):
    name = pack(f'goal wordy {{ text: "{"on and " * 285}", score 1 }}')
    result = run("render", name, "--to", "out")
    assert result.exit_code == 0
    assert result.stdout.startswith("Drew 1 card in out\nTo print 1 A4 sheet, open ")
    assert "mine:goal:wordy are too long" in result.stderr
    assert Path("out/cards/goal-wordy.svg").is_file()


def test_a_file_in_the_folders_place_is_kept(run):
    Path("out").write_text("mine")
    result = run("render", "double_dogs", "--to", "out")
    assert (result.exit_code, Path("out").read_text()) == (1, "mine")
    assert "out" in result.stderr


def test_tabletop_says_where_its_object_goes_and_which_characters_have_no_font(run, pack):
    name = pack('goal odd { text: "A \U0010fff0", score 1 }')
    result = run("render", name, "--to", "out", "--tabletop")
    assert f"Copy {Path('out/tabletop/pack-mine.json')} to Tabletop Simulator" in result.stdout
    assert "boxes in the PNG files: \U0010fff0;" in result.stderr


def test_without_the_extra_only_tabletop_is_refused(run, monkeypatch):
    for module in "raster", "tabletop":
        monkeypatch.delitem(sys.modules, f"barkrules.tools.rendering.{module}", raising=False)
        monkeypatch.delattr(f"barkrules.tools.rendering.{module}", raising=False)
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    result = run("render", "double_dogs", "--to", "out", "--tabletop")
    assert (result.exit_code, Path("out").exists()) == (2, False)
    assert "[images]" in result.stderr
    assert run("render", "double_dogs", "--to", "out").exit_code == 0
