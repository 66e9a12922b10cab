import json
import re
from html import unescape

import pytest
from typer.testing import CliRunner

from melon_proofs.cli import app
from melon_proofs.report.documents import page as model
from melon_proofs.report.documents import pdf
from melon_proofs.report.documents.notes.rows import shown_rows

NOTE = r"""# Sums

So **clearly** $2+3=5$, <b onclick="x()">raw</b> ![a plot](http://example.invalid/a.png) [there](http://example.invalid).

1. First
   > $$
   > \begin{aligned} (x+1)^2 &= (x+1)(x+1) \\ &= x^2 + 2x + 2 \end{aligned}
   > $$

| name | value |
|---|---|
| odd | $\foo = 1$ |

```python
if x:
    y = "$1=2$"
```
"""


@pytest.fixture
def docs(tmp_path):
    def docs(*words):
        return CliRunner().invoke(app, ["docs", *map(str, words), "--out", str(tmp_path / "out"), "-j", "1"])

    return docs


def body(path):
    return path.read_text("utf-8").partition("<main>")[2]


def badges(html):
    return re.findall(r'class="badge (\w+)"', html.partition("</blockquote>")[2])


def text(html):
    return " ".join(unescape(re.sub("<[^<>]*>", "", html)).split())


def test_a_note_is_shown_whole_with_each_verdict_in_its_place(docs, write, tmp_path):
    assert docs(write("sums.md", NOTE), "--to", "html").exit_code == 1
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == [".melon-docs.json", "sums.html"]
    html = body(tmp_path / "out/sums.html")
    assert badges(html) == ["proved", "proved", "refuted", "refuted", "unread"]
    assert "1 refuted 2 proved 1 unread Claims checked: 3 of 4." in text(html)
    assert re.search(r'<ol.*<blockquote>.*id="finding-1".*Line 7.*Counterexample.*</ol>', html, re.DOTALL)
    assert 'href="sums.html#finding-1"' in html
    assert "<strong>clearly</strong>" in html
    assert '<code class="source">\\foo = 1</code>' in html
    assert 'if x:\n    y = "$1=2$"' in unescape(html)


def test_the_text_stays_text_and_nothing_is_loaded(docs, write, tmp_path):
    docs(write("a.md", NOTE + "\n<script>x()</script>\n\n\ue0000\ue001 $\\href{http://a}{b}$"), "--to", "html")
    html = body(tmp_path / "out/a.html")
    assert not re.search(r'<(?:script|b |img)|(?:src|href)="http', html)
    assert '<b onclick="x()">raw</b> [Image: a plot] there.' in text(html)
    assert "<script>x()</script>" in text(html)
    assert badges(html).count("proved") == 2


def test_a_step_that_the_markup_has_no_room_for_is_still_shown(docs, write, tmp_path):
    docs(write("a.md", "| one |\n|---|\n| a | $2+2=5$ |"), "--to", "html")
    assert 'id="finding-1"' in body(tmp_path / "out/a.html")


CELLS = [{"cell_type": "markdown", "source": "# Sums\n- So $2+3=5$"}, {"cell_type": "code", "source": "x = 1\ny = 2"}]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.ipynb", json.dumps({"cells": CELLS})),
        ("a.rst", "Sums\n====\n\n- So :math:`2+3=5`\n\n.. code-block:: python\n\n   x = 1\n   y = 2\n"),
        (
            "a.tex",
            "\\documentclass{article}\\geometry{a4paper}\\def\\n{3}\\begin{document}\\section{Sums}\n"
            "\\begin{itemize}\\item So $2+\\n=5$\\end{itemize}\\begin{verbatim}\nx = 1\ny = 2\n\\end{verbatim}",
        ),
    ],
)
def test_every_format_keeps_its_structure(docs, write, tmp_path, name, content):
    assert docs(write(name, content), "--to", "html").exit_code == 0
    page = (tmp_path / "out/a.html").read_text("utf-8")
    assert re.search(
        r"<h1>Sums</h1>.*<li><p>\s*So <math.*badge proved.*<pre><code>x = 1\ny = 2</code>", page, re.DOTALL
    )
    assert "a4paper" not in page


def test_a_folder_gives_an_index_and_each_note_its_language(docs, write, tmp_path):
    write("book/index.md", "So $2+3=5$.")
    write("book/一/a b.txt", "一共有 3*4=13 种")
    write("book/bad.ipynb", "{")
    assert docs(tmp_path / "book", "--to", "html").exit_code == 1
    index = body(tmp_path / "out/index.html")
    assert re.findall(r'href="([^"]*)"', index) == ["index-2.html", "一-a-b.html"]
    assert "bad.ipynb 无法读取" in text(index)
    assert "已推翻" in body(tmp_path / "out/一-a-b.html")


def test_no_note_is_overwritten_and_no_page_is_taken_for_a_note(docs, write, tmp_path):
    note = write("out/a.md", "$2+3=5$")
    assert (docs(note).exit_code, note.read_text()) == (2, "$2+3=5$")
    note.rename(tmp_path / "a.md")
    assert ["1 step in 1 file" in docs(tmp_path).output for _ in range(2)] == [True, True]


def test_wrong_usage(docs, write, tmp_path):
    assert "not both" in docs(write("a.md", "$1=1$"), "ch02").output
    missing = docs(tmp_path / "gone.md")
    assert (missing.exit_code, "no such file" in missing.output, (tmp_path / "out").exists()) == (2, True, False)


@pytest.mark.parametrize(
    ("latex", "rows"),
    [
        (
            r"\begin{align} a &= b \label{x} \\[2pt] &= c & \text{why} \tag{1}\end{align}",
            [r"a=b", r"=c\quad\text{why}\qquad\text{(1)}"],
        ),
        (r"A &= \begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}", [r"A=\begin{pmatrix}1&2\\3&4\end{pmatrix}"]),
        (r"a &= \left( b \right. \\ & \left. + c \right)", [r"a=\left(b\right.", r"\left.+c\right)"]),
    ],
)
def test_a_display_falls_into_rows(latex, rows):
    assert [row.replace(" ", "") for _, row in shown_rows(latex)] == rows


def test_a_pdf_holds_the_note(docs, write, tmp_path, pdf_extra):
    assert docs(write("sums.md", NOTE + "\n#panic() $a \\text{ 个}$"), "--to", "pdf").exit_code == 1
    assert (tmp_path / "out/sums.pdf").read_bytes().startswith(b"%PDF")


def test_a_formula_that_typst_refuses_costs_nothing_else(monkeypatch, pdf_extra):
    sources, compiled = [], pdf._compiled
    monkeypatch.setattr(pdf, "typst_math", lambda formulas: {"a": "alpha", "b": "nosuchsymbol", "c": "gamma"})
    monkeypatch.setattr(pdf, "_compiled", lambda source, figures: sources.append(source) or compiled(source, figures))
    pdf.pdf([model.Page("a", "en", ("A",), (model.Paragraph(tuple(map(model.Math, "abc"))),))], {})
    assert '$alpha$#raw("b")$gamma$' in sources[-1]
