from pathlib import Path


def test_render_says_what_it_drew(run, pack):
    name = pack(f'goal wordy {{ text: "{"on and " * 2000}", score 1 }}')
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
