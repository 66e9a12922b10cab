"""`melon check` on real notes, with one job and with all. Run: python tests/benchmarks/check_folder.py PATH"""

import argparse
import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

MELON = Path(sys.executable).with_name("melon")


@dataclass(frozen=True)
class Run:
    report: dict
    seconds: float
    megabytes: float  # at the peak of its largest process

    def __str__(self):
        return f"{len(self.report['steps']):,} steps, {self.seconds:.1f} s, {self.megabytes:.0f} MB"


def timed_check(path, *options, cache=False):
    options += () if cache else ("--no-cache",)
    start = time.perf_counter()
    with subprocess.Popen([MELON, "check", "--format", "json", *options, path], stdout=subprocess.PIPE) as process:
        output = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    if not output:
        sys.exit("melon check gave no report")
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Run(json.loads(output), time.perf_counter() - start, peak_bytes / 1e6)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path")
    path = parser.parse_args().path
    every = timed_check(path)
    print(f"a job for each core: {every}")
    print(", ".join(f"{count:,} {verdict}" for verdict, count in every.report["counts"].items()), flush=True)
    one = timed_check(path, "--jobs", "1")
    print(f"one job: {one}, {one.seconds / every.seconds:.2f} times as long")
    pairs = zip(one.report["steps"], every.report["steps"], strict=True)
    print(f"verdicts that differ: {sum(first['verdict'] != second['verdict'] for first, second in pairs)}")


if __name__ == "__main__":
    main()
