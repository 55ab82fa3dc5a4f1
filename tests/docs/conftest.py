"""The manual's generators are in no package, so tests import them from where they lie."""

import sys

from tests.docs.pages import ROOT

sys.path.append(str(ROOT / "docs/site_build"))
