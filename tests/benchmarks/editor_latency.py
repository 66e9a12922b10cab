"""From a keystroke to its finding, over the real protocol. Run: python tests/benchmarks/editor_latency.py NOTE.md"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))

from tests.editor.test_server import Editor


def seconds_to_report(editor, text):
    start = time.perf_counter()
    editor.type(text)
    count = len(editor.diagnostics())
    return time.perf_counter() - start, count


def main(path):
    text = path.read_text("utf-8")
    middle = text.index("\n#", len(text) // 2) if "\n#" in text[len(text) // 2 :] else len(text)
    command = [sys.executable, "-m", "melon_proofs", "lsp"]
    with tempfile.TemporaryDirectory() as cache:
        environment = os.environ | {"MELON_CACHE_DIR": cache}
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment) as process:
            editor = Editor(process, path.absolute().as_uri())
            editor.ask("initialize", capabilities={})
            opening, before = seconds_to_report(editor, text)
            wrong = (f"\n\nExpanding, $$(u + {n})^2 = u^2 - {2 * n} u + {n * n}$$\n" for n in range(2, 9))
            edits = [seconds_to_report(editor, text[:middle] + step + text[middle:]) for step in wrong]
    found, median = sum(count > before for _, count in edits), statistics.median(seconds for seconds, _ in edits)
    print(f"opening: {opening:.1f} s; an edit: {median:.2f} s; {found} of {len(edits)} found")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
