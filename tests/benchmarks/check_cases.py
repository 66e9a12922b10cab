"""`melon check` against Math-Verify on labelled cases. Run: python tests/benchmarks/check_cases.py FOLDER

FOLDER holds the cases (*.jsonl), their scorer (score.py), and the glue that feeds notes to Math-Verify (peers.py).
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from check_folder import MELON

# Each checker runs in a fresh process and is timed with its imports.
SCORE = """
import json, os, pathlib, sys, tempfile
cache = tempfile.TemporaryDirectory()
os.environ["MELON_CACHE_DIR"] = cache.name
folder, checker, melon = sys.argv[1:]
sys.path.insert(0, folder)
import peers, score
run = peers.math_verify if checker == "Math-Verify" else lambda notes: score.run_melon(melon, notes)
tally, seconds = score.measure(score.load(sorted(pathlib.Path(folder).glob("*.jsonl"))), run)
print(json.dumps([score.summary(tally), seconds]))
"""


def seconds_of(checker, python, folder):
    done = subprocess.run([python, "-B", "-c", SCORE, folder, checker, MELON], capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{checker} failed: {done.stderr.strip()[-400:]}")
    summary, seconds = json.loads(done.stdout.splitlines()[-1])
    print(f"{checker}: {summary} ({seconds:.1f} s)", flush=True)
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--peer-python", default=sys.executable, help="a Python that has math-verify installed")
    arguments = parser.parse_args()
    theirs = seconds_of("Math-Verify", arguments.peer_python, arguments.folder)
    ours = seconds_of("melon check", sys.executable, arguments.folder)
    print(f"melon check is {theirs / ours:.1f} times as fast")


if __name__ == "__main__":
    main()
