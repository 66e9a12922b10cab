import os
import random
import shutil
import subprocess
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest

from melon_proofs import limits
from melon_proofs.notes.regions import Note, Unreadable
from melon_proofs.notes.sources.files import read_notes

NOTE = "# 模型评估\n\n错误率的定义如下，其中分母是样本的个数：\n\n$$\nE = \\frac{a}{\\text{样例总数}}\n$$\n"


def names(root, *paths):
    return [Path(found.file).relative_to(root).as_posix() for found in read_notes(paths or [root])]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gbk"])
def test_every_way_of_saving_gives_the_same_regions(regions, encoding, newline):
    (clean,) = regions("clean.md", NOTE)
    (saved,) = regions("第二章 笔记.MD", NOTE.replace("\n", newline).encode(encoding))
    assert replace(saved, file=clean.file) == clean


def test_the_encoding_is_judged_on_the_whole_file(formulas):
    assert formulas("a.md", "plain words\n" * 30_000 + NOTE) == [r"E = \frac{a}{\text{样例总数}}"]


def test_folders_are_walked_in_order_without_what_is_not_the_users(write, tmp_path):
    wanted = ["a.md", "b/c.txt", "b/keep.draft.md", "d.ipynb", "e.tex"]
    hidden = [".cache/a.md", ".a.md", "env/a.md", "node_modules/a.md", "code.py"]
    ignored = ["build/a.md", "x.draft.md", "b/local.md", "mine.md"]
    for name in [*wanted, *hidden, *ignored, "env/pyvenv.cfg"]:
        write(name, "")
    write(".gitignore", "build/\n*.draft.md\n!\n")
    write("b/.gitignore", "!keep.draft.md\n/local.md")
    write(".git/info/exclude", "mine.md")
    assert names(tmp_path) == wanted


def test_a_named_folder_obeys_the_ignores_above_it_unless_they_ignore_it(write, tmp_path):
    for name in [".git/HEAD", "notes/a.md", "notes/old.md", "build/a.md"]:
        write(name, "")
    write(".gitignore", "old.md\nbuild/")
    assert names(tmp_path, tmp_path / "notes", tmp_path / "build") == ["notes/a.md", "build/a.md"]


def test_a_file_is_read_once_however_it_is_reached(write, tmp_path):
    (tmp_path / "link.md").symlink_to(write("a.md", "$a$"))
    (tmp_path / "loop").symlink_to(tmp_path)
    assert names(tmp_path, tmp_path, tmp_path / "a.md") == ["a.md"]


def test_a_link_out_of_the_tree_is_not_read(write, tmp_path):
    write("book/a.md", "$a$")
    (tmp_path / "book/b.md").symlink_to(write("private.md", "$secret$"))
    problem, note = read_notes([tmp_path / "book"])
    assert "outside the tree" in problem.cause
    assert [region.latex for region in note.regions] == ["a"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.md", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not text"),
        ("a.docx", "$a$", ".docx files are not read"),
        ("a.ipynb", "{", "not valid JSON"),
        ("a.ipynb", "[" * 100_000, "not valid JSON"),
        ("a.ipynb", "[]", "no list of cells"),
        ("a.ipynb", '{"cells": [{"cell_type": "markdown", "source": [1]}]}', "cell 1 is malformed"),
        ("a.md", "\n" * (limits.FILE_LINES + 1), "lines"),
    ],
    ids=range(7),
)
def test_an_unreadable_file_is_named_and_the_rest_are_read(write, name, content, cause):
    problem, note = read_notes([write(name, content), write("b.md", "$b$")])
    assert problem.file.endswith(name)
    assert cause in problem.cause
    assert len(note.regions) == 1


def test_what_is_missing_or_no_regular_file_is_named(tmp_path):
    os.mkfifo(tmp_path / "pipe.md")
    (tmp_path / "loop.md").symlink_to(tmp_path / "loop.md")
    causes = [found.cause for found in read_notes([tmp_path / name for name in ("gone", "pipe.md", "loop.md")])]
    assert causes == ["no such file or directory", "it is not a regular file", "too many levels of symbolic links"]


def test_an_oversized_file_is_refused_unread(write, monkeypatch):
    path = write("a.md", "")
    os.truncate(path, 200_000_000)
    monkeypatch.delattr(Path, "read_bytes")
    assert list(read_notes([path])) == [Unreadable(str(path), "it has 200,000,000 bytes, and the limit is 20,000,000")]


def test_too_many_formulas_refuse_the_file(write, monkeypatch):
    monkeypatch.setattr(limits, "FILE_DELIMITERS", 10)
    for name, formula in [("a.md", "$a$ "), ("a.tex", "$a$ "), ("a.txt", "1+1=2\n")]:
        (problem,) = read_notes([write(name, formula * 11)])
        assert "more than 10 formulas" in problem.cause


def test_an_overlong_formula_is_refused_alone(regions):
    long, short = regions("a.md", "$$" + "x+" * limits.FORMULA_CHARACTERS + "$$ $a$")
    assert "longer than" in str(long.refusal)
    assert short.refusal is None


WORDS = r"""
    $$ \( \) \[ \] \\ \\( ``` ```math ~~~ <!-- --> <code> </code> --- \a \b #1 \frac \text{ \verb 1+1=2
    \def\a \def\b#1 \newcommand{\a} \newcommand\b[2][ \let\a \DeclareMathOperator \newenvironment{e}
    \begin{e} \begin{align} \end{align} \begin{verbatim} \end{verbatim} \iffalse \fi \input{a} \input
    \usepackage \def\a{\a} \def\b#1{#1#1} melon:skip melon:assume
    ::: ```{note} ```{math} {math}` :math:` .. math:: !!! (a) %% \ifx \ifnum \if \else \newif \intertext{ \@ifstar
    \NewDocumentCommand\a{ \begin{empheq} \section{ \item {eq}`
"""
RST = [" :math:`a` ", "\n\n.. math:: ", "\n\n.. note::\n\n    "] * 3
PIECES = [*"$${}[]()`>#%=+*^_\\ \t\n\n\n\r\0x12，中\u200b\u2028\x0c", "- ", "> ", "    ", *WORDS.split(), *RST]


@pytest.mark.parametrize("suffix", [".md", ".tex", ".txt", ".rst"])
def test_any_text_gives_regions_that_lie_inside_it(write, suffix):
    generator, seen = random.Random(suffix), 0
    for _ in range(int(os.environ.get("MELON_FUZZ_RUNS", 500))):
        text = "plain words " * 30 + "\n" + "".join(generator.choices(PIECES, k=generator.randint(1, 40)))
        rows = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "\ufffd").split("\n")
        found, *_ = read_notes([write("a" + suffix, text)])
        for region in found.regions if isinstance(found, Note) else ():
            seen += 1
            assert len(region.source) == region.latex.count("\n") + 1, text
            assert list(region.source) == rows[region.line - 1 :][: len(region.source)], text
            assert "\0" not in region.latex, text
    assert seen > 50


@pytest.mark.parametrize("suffix", [".md", ".tex", ".txt", ".ipynb"])
def test_damaged_bytes_give_a_note_or_a_cause(write, suffix):
    generator = random.Random(suffix)
    clean = '{"cells": [{"cell_type": "markdown", "source": ["设 $a=b$"]}]}' if suffix == ".ipynb" else NOTE
    for _ in range(40):
        data = bytearray(clean.encode(generator.choice(["utf-8", "utf-16", "gbk"])))
        start = generator.randrange(len(data))
        data[start : start + generator.randint(0, 4)] = generator.randbytes(generator.randint(0, 4))
        (found,) = read_notes([write("a" + suffix, bytes(data))])
        assert isinstance(found, Note) or found.cause


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("We have $3×4=13$ in all.\n", "gbk"),
        ("$3×4=13$", "gbk"),
        ("# Notes\n\nSo\n\n$$3×4=13$$\n", "gbk"),
        ("plain words\n" * 3_000 + "所以 $3×4=13$", "gbk"),
        ("We have $3×4=13$ in all.\n", "cp1252"),
        ("Die Größe für alle ist $3×4=13$", "cp1252"),
        ("La función es $3×4=13$", "cp1252"),
        ("\x1b[32mINFO\x1b[0m done\x08\x08\n" * 30 + "$3×4=13$", "utf-8"),
    ],
    ids=range(8),
)
def test_a_few_signs_tell_the_encoding(formulas, text, encoding):
    assert formulas("a.md", text.encode(encoding)) == ["3×4=13"]


def test_a_pasted_log_is_text(formulas):
    assert formulas("a.md", "\x1b[32mINFO\x1b[0m\n" * 30 + "$a$\x1b") == ["a"]


PATTERNS = r"* !*/ !*.md a !a a/ /a /a/* b/** !b/ **/b a/**/n.md !a/b *.md !n.md [^n].md ?.md !/m.md a/*/ \n.md **"


@pytest.mark.skipif(not shutil.which("git"), reason="it needs git")
def test_what_is_ignored_agrees_with_git(write, tmp_path):
    def git(*words):
        command = ["git", "-c", "core.excludesFile=", *words]
        return subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, text=True).stdout.split()

    for folder, name in product(["", "a/", "b/", "a/b/", "b/a/", "a/b/a/"], ["m.md", "n.md", "o.txt"]):
        write(folder + name, "")
    git("init")
    git("add", "a/b/m.md")
    generator = random.Random(0)
    for _ in range(40):
        rules = {name: generator.choices(PATTERNS.split(), k=3) for name in (".gitignore", "a/.gitignore")}
        for name, rows in rules.items():
            write(name, "\n".join(rows))
        kept = [name for name in git("ls-files", "-co", "--exclude-standard") if ".git" not in name]
        assert sorted(names(tmp_path)) == sorted(kept), rules
