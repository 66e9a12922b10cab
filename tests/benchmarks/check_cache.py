"""`melon check` cold, again, and after one formula is edited. Run: python tests/benchmarks/check_cache.py FOLDER

The edit is made in a copy. With --save, the cold run's JSON is kept, for moved_verdicts.py.
"""

import argparse
import json
import os
import shutil
import tempfile
from collections import Counter
from pathlib import Path

from check_folder import timed_check


def edit_a_formula(steps):
    """Adds 1 to the middle one of the proved steps of the Markdown file that has most of them."""
    proved = [step for step in steps if step["verdict"] == "proved" and step["file"].endswith(".md")]
    ((file, _),) = Counter(step["file"] for step in proved).most_common(1)
    text = Path(file).read_text("utf-8")
    sides = [step["right"] for step in proved if step["file"] == file and text.count(step["right"]) == 1]
    side = sides[len(sides) // 2]
    Path(file).write_text(text.replace(side, f"{side} + 1"), "utf-8")
    return file


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("--save", type=lambda name: Path(name).absolute())
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["MELON_CACHE_DIR"] = str(Path(scratch, "cache"))
        os.chdir(shutil.copytree(arguments.folder, Path(scratch, "notes")))
        cold = timed_check(".", cache=True)
        print(f"cold: {cold}", flush=True)
        if arguments.save:
            arguments.save.write_text(json.dumps(cold.report), "utf-8")
        warm = timed_check(".", cache=True)
        print(f"again: {warm}, {cold.seconds / warm.seconds:.0f} times as fast; the same: {warm.report == cold.report}")
        file = edit_a_formula(cold.report["steps"])
        edited = timed_check(".", cache=True)
        print(f"after an edit in {file}: {edited}, {cold.seconds / edited.seconds:.0f} times as fast")


if __name__ == "__main__":
    main()
