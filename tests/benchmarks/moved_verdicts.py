"""Which verdicts a change moved: moved_verdicts.py BEFORE.json AFTER.json [-v].

Each file is the output of `melon check --format json` on the same notes. The status is 1 if any verdict moved.
"""

import argparse
import json
from collections import Counter
from pathlib import Path


def steps_of(path):
    """By place and text, and by which of its kind it is, so that a step that is new displaces no other."""
    seen, steps = Counter(), {}
    for step in json.loads(Path(path).read_text("utf-8"))["steps"]:
        place = f"{step['file']}:{step['cell'] or ''}:{step['line']}".replace("::", ":")
        text = " ".join(filter(None, (step["left"], step["relation"], step["right"])))
        key = place, "".join(text.split())
        seen[key] += 1
        steps[*key, seen[key]] = step | {"text": text or step["formula"]}
    return steps


def said_of(step):
    return "absent" if step is None else "suspect" if step.get("suspect") else step["verdict"]


def moves(before, after):
    for key in before | after:
        old, new = before.get(key), after.get(key)
        if said_of(old) != said_of(new):
            yield said_of(old), said_of(new), key[0], new or old


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("before")
    parser.add_argument("after")
    parser.add_argument("-v", "--verbose", action="store_true", help="list each step that moved")
    args = parser.parse_args()
    after = steps_of(args.after)
    moved = sorted(moves(steps_of(args.before), after), key=lambda move: move[:2])
    for old, new, place, step in moved if args.verbose else ():
        why = step["suspect"]["message"] if step.get("suspect") else step["reason"]
        print(f"{old} -> {new}  {place}  {step['text']}  ({why})")
    for (old, new), count in Counter(move[:2] for move in moved).most_common():
        print(f"{count:6,}  {old} -> {new}")
    print(f"{len(moved):,} of {len(after):,} verdicts moved")
    raise SystemExit(bool(moved))
