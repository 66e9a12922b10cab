"""Time and memory for ten times as many distinct formulas. Run: python tests/benchmarks/check_scaling.py PATH

The larger book is the notes again and again with their letters exchanged, so that no cache can answer for a copy.
"""

import argparse
import random
import re
import sys
import tempfile
from pathlib import Path

from check_folder import timed_check

from melon_proofs.notes.regions import RELATION, Note
from melon_proofs.notes.sources.files import read_notes

ALIKE = ("abcrs", "uvwxyz", "ijkl", "mn", "fgh", "ABC", "UVWXYZ")  # letters that notes use in the same roles
NAME_OR_LETTER = re.compile(r"\\(?:begin|end|text\w*|mathrm|operatorname)\s*\{[^{}]*\}|\\[A-Za-z]+|[A-Za-z]+")


def renamed(latex, letters):
    return NAME_OR_LETTER.sub(lambda found: letters.get(found[0], found[0]), latex)


def write_copy(notes, folder, copy, in_one_file):
    """Writes the notes as Markdown, and gives their formulas that hold a relation. Copy 0 keeps its letters."""
    generator = random.Random(copy)
    pairs = (zip(group, generator.sample(group, len(group)), strict=True) for group in ALIKE)
    letters = {old: new for group in pairs for old, new in group} if copy else {}
    relations = set()
    for number, note in enumerate(notes):
        parts = []
        for region in note.regions:
            latex, fence = renamed(region.latex, letters), "$$" if region.display else "$"
            parts += [region.before, fence, latex, fence]
            relations |= {"".join(latex.split())} if RELATION.search(latex) else set()
        with Path(folder, "all.md" if in_one_file else f"{copy:02}-{number:04}.md").open("a", encoding="utf-8") as file:
            file.write(f"\n\n# Part {copy}.{number}\n\n" + "".join(parts))
    return relations


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path")
    parser.add_argument("--one-file", action="store_true", help="join all the notes")
    arguments = parser.parse_args()
    notes = [note for note in read_notes([arguments.path]) if isinstance(note, Note)]
    with tempfile.TemporaryDirectory() as folder:
        formulas = write_copy(notes, folder, 0, arguments.one_file)
        few, small = len(formulas), timed_check(folder)
        print(f"{few:,} distinct formulas: {small}", flush=True)
        for copy in range(1, 100):
            formulas |= write_copy(notes, folder, copy, arguments.one_file)
            if len(formulas) >= 10 * few > 0:
                break
        else:
            sys.exit("these notes have too few formulas with letters to exchange")
        large = timed_check(folder)
    print(f"{len(formulas):,} distinct formulas: {large}")
    print(
        f"{len(formulas) / few:.1f} times the formulas: {large.seconds / small.seconds:.1f} times the time, "
        f"{large.megabytes / small.megabytes:.2f} times the memory"
    )


if __name__ == "__main__":
    main()
