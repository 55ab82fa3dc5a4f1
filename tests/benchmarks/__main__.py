"""The benchmark: `python tests/benchmarks [PART...]`. It needs `pip install ".[dev]"`."""

import platform
import subprocess
import sys
from importlib import import_module

PARTS = ("play", "api", "tools", "bots", "balance", "adapters", "playground", "soak")

parts = sys.argv[1:] or PARTS
if unknown := set(parts) - set(PARTS):
    sys.exit(f"There is no part {', '.join(unknown)}; the parts are {', '.join(PARTS)}.")
if len(parts) == 1:
    import_module(parts[0]).main()
else:
    print(f"Python {platform.python_version()} on {platform.machine()}", flush=True)
    # A process each, so that no part's heap slows the next.
    for part in parts:
        subprocess.run([sys.executable, sys.argv[0], part], check=True)
