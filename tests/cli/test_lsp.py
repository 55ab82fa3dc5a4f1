import subprocess
import sys


def test_a_missing_extra_gives_one_line():
    program = "import sys; sys.modules['lsprotocol'] = None; from barkrules.cli import main; main()"
    run = subprocess.run([sys.executable, "-c", program, "lsp"], capture_output=True, text=True)
    assert (run.returncode, run.stdout) == (2, "")
    (line,) = run.stderr.splitlines()
    assert 'pip install "pygls>=' in line
    assert "barkrules[" not in line
