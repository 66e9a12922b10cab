import re
from pathlib import Path

from melon_proofs.reasons.suspects import Suspects


def test_the_manual_shows_each_suspect_code_and_no_other():
    page = (Path(__file__).parents[3] / "docs" / "suspects.md").read_text("utf-8")
    assert set(re.findall(r"^\| `([a-z-]+)` \|", page, re.M)) == {code.label for code in Suspects}
