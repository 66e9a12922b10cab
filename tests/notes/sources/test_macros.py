import pytest

from melon_proofs.notes.regions import Note
from melon_proofs.notes.sources.files import read_notes, read_text
from melon_proofs.notes.sources.tree import SourceSettings

# Each text comes to the one formula 1.
ONE = [
    # Groups
    r"\def\n{1} {\def\n{2}} $\n$",
    r"\def\n{1} \begingroup\let\n\relax\endgroup $\n$",
    r"\def\n{1} \begin{center}\renewcommand\n{2}\end{center} $\n$",
    r"\def\n{1} $\def\n{2}$ \[\def\n{3}\] $\n$",
    r"\def\n{1} \newenvironment{e}{\def\n{2}}{} \begin{e}\end{e} $\n$",
    r"\def\n{2} {\def\n{1} $\n$}",
    r"\def\n{2} {\def\n{3}{\gdef\n{1}}} $\n$",
    r"\def\n{2} {\global\def\n{1}} $\n$",
    r"\def\n{2} \AtBeginDocument{\renewcommand\n{1}} $\n$",
    r"\@ifundefined{n}{\def\n{1}}{} $\n$",
    # Conditionals
    r"\newif\ifa \ifa $2$ \else $1$ \fi",
    r"\newif\ifa \atrue \ifa $1$ \else $2$ \fi",
    r"\newif\ifa \unless\ifa $1$ \else $2$ \fi",
    r"\newif\ifa {\atrue} \ifa $2$ \fi $1$",
    r"\newif\ifa \let\ifa\iftrue \ifa $1$ \else $2$ \fi",
    r"\newif\ifa \newcommand\s[1]{\ifa#1\fi} \s{$2$} $1$",
    r"\newif\ifa \ifa \def\n{2} \else \def\n{1} \fi $\n$",
    r"\iftrue \ifpdf \else \fi $1$ \else $2$ \fi",
    r"\iffalse \newif\ifb $a \iff b$ \ifthenelse{a}{b}{c} \fi $1$",
    "\\if0\n$2$\n\\fi $1$",
    "\\if 0 $2$ \\fi \\if00 $1$ \\fi",
    r"\def\v{0} \ifnum\v=1 $2$ \else $1$ \fi",
    r"\ifnum 1>0 $1$ \else $2$ \fi",
    r"\ifdefined\answers $2$ \fi \ifx\answers\undefined $1$ \fi",
    r"\def\n{\ifmmode 1\else $1$\fi} $\n$",
    r"\newtoggle{a} \iftoggle{a}{$2$}{$1$}",
    r"\newbool{a} \booltrue{a} \ifbool{a}{$1$}{$2$}",
    r"\newboolean{a} \setboolean{a}{false} \ifthenelse{\boolean{a}}{$2$}{$1$}",
    r"\newcommand\n[1][]{\ifthenelse{\equal{#1}{}}{1}{2}} $\n$",
    r"\excludecomment{answer} \begin{answer} $2$ \end{answer} $1$",
    r"\NewEnviron{hide}{} \NewEnviron{eq}{\[\BODY\]} \begin{hide}$2$\end{hide} \begin{eq}1\end{eq}",
    r"\def\n{\ensuremath{1}} so \n",
    r"\def\n{\ensuremath{1}} \begin{itemize}\item \(\n\footnote{why}\index{one}\)\end{itemize}",
    r"\def\n{\ifmmode 2\else $1$\fi} so \n",
    r"Words\footnote{so $1$} \index{$2$}",
    r"\only<1>{$1$}",
    r"\begin{frame}\[\onslide<2->{\alert{1}}\pause\]\end{frame}",
    # Parameters
    "\\newcommand{\\n}%\n  [2]\n  [1]{#1} $\\n{2}$",
    r"\NewDocumentCommand\n{s O{1} m}{\IfBooleanTF{#1}{#3}{#2}} $\n{2}$",
    r"\NewDocumentCommand\n{s O{2} m}{\IfBooleanTF{#1}{#3}{#2}} $\n*{1}$",
    r"\DeclareDocumentCommand{\n}{o +m}{\IfNoValueTF{#1}{#2}{#1}} $\n[1]{2}$",
    r"\NewDocumentCommand\n{r() d<> t'}{#1\IfValueT{#2}{2}} $\n(1)'$",
    r"\NewDocumentEnvironment{e}{m}{\[#1}{\]} \begin{e}{1}\end{e}",
    r"\def\n{\@ifstar\a\b} \def\a#1{#1} \def\b#1{2} $\n*{1}$",
    r"\def\n{\@ifnextchar[\n@a{2}} \def\n@a{\@b} \newcommand\@b[1][]{#1} \def\m{1} $\m$",
    "$1 % a comment\n% and another\n$",
]


@pytest.mark.parametrize("text", ONE)
def test_what_tex_typesets_is_read(formulas, text):
    assert formulas("a.tex", text) == ["1"]


def test_a_test_that_cannot_be_settled_leaves_both_branches(formulas):
    assert formulas("a.tex", r"\ifpdf $1$ \else $2$ \fi \ifthenelse{\odd}{$3$}{$4$}") == ["1", "2", "3", "4"]


def test_a_comment_in_a_dead_branch_asks_for_nothing(regions):
    (region,) = regions("a.tex", "\\iffalse\n% melon: skip\n\\fi\n$a=b$")
    assert not region.skip


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        (r"\abs{x} \norm*{y} \abs\Big{z}", r"\left|x\right| \left\|y\right\| \left|z\right|"),
        (r"\qty(x) \qty{y} \pqty{z}", r"(x) \left\{y\right\} \left(z\right)"),
        (r"\dv{x} \dv[2]{f}{x}", r"\frac{\mathrm{d}}{\mathrm{d}x} \frac{\mathrm{d}^{2}f}{\mathrm{d}x^{2}}"),
        (r"\pdv{f}{x} \pdv{f}{x}{y}", r"\frac{\partial f}{\partial x} \frac{\partial^2 f}{\partial x\partial y}"),
        (r"\int x \dd{x} \dd y", r"\int x \,\mathrm{d} x \,\mathrm{d} y"),
        (r"\comm{A+B}{C}", r"\left((A+B)(C)-(C)(A+B)\right)"),
        (r"\only{a} \only<2->{b} \only<1>{c}", r"a b \only"),
        (r"\mqty(a & b)", r"\begin{pmatrix}a & b\end{pmatrix}"),
        (r"\resizebox{\linewidth}{!}{$a=b$} \label[eq]{x} \mbox{ $c$ }", r"{a=b} \label{x} {c}"),
        (r"\begin{dmath}[label={x}] a \end{dmath}", r"\begin{equation} a \end{equation}"),
        (r"a \qif b", r"a \quad\text{if}\quad b"),
        (r"\begin{dcases*} a \end{dcases*} \qedhere", r"\begin{cases} a \end{cases}"),
        (
            r"\begin{IEEEeqnarraybox}[][c]{rCl} a \IEEEyesnumber* \end{IEEEeqnarraybox}",
            r"\begin{aligned}a\end{aligned}",
        ),
        (r"\MoveEqLeft[3] a \displaybreak[0] \\ \shortintertext{so {\bf b}} c", r"a \\ \\ c"),
    ],
)
@pytest.mark.parametrize(("name", "loading"), [("a.tex", r"\usepackage{a,physics}"), ("a.md", r"$\require{physics}$")])
def test_packages_come_to_plain_latex(formulas, name, loading, written, plain):
    assert [each.replace(" ", "") for each in formulas(name, f"{loading}\n\n$${written}$$")] == [plain.replace(" ", "")]


def test_the_words_between_rows_are_prose_after_the_display(regions):
    display, inline = regions("a.tex", "\\begin{align}a&=b\\\\\n\\intertext{as $b=c$,}\n&=c\\end{align}")
    assert (display.after.strip(), inline.latex, inline.line) == ("as", "b=c", 2)


def found(notes):
    return [
        region.latex if isinstance(note, Note) else note for note in notes for region in getattr(note, "regions", [0])
    ]


PAGE = r"$\f{1}$"


@pytest.mark.parametrize(
    "files",
    [
        {"myst.yml": "project:\n  math:\n    '\\f': '#1+1'"},
        {"myst.yml": "project:\n  math:\n    '\\f':\n      macro: '#1+1'"},
        {"_config.yml": 'sphinx:\n config:\n  mathjax3_config:\n   tex:\n    macros:\n     "f": ["#1+1", 1]'},
        {"conf.py": "import os\nraise SystemExit\nmathjax3_config = {'tex': {'macros': {'f': ['#1+1', 1]}}}"},
        {"conf.py": "latex_elements = {'preamble': r'\\newcommand\\f[1]{#1+1}'}"},
        {"_quarto.yml": "format:\n  html:\n    include-in-header: [m.tex]", "m.tex": "\\def\\f#1{#1+1}%\\def\\f{}"},
        {
            "mkdocs.yml": "x: !!python/name:os.system\nextra_javascript: [js/m.js]",
            "docs/js/m.js": 'window.MathJax = {tex: {macros: {\n R: "\\\\R", // reals\n f: ["#1+1", 1]}}}',
        },
        {"_includes/head.html": "<script>MathJax.Hub.Config({TeX: {Macros: {f: ['#1+1', 1]}}})</script>"},
        {"part/a.md": "---\nmath:\n  '\\f': '#1+1'\n---\n" + PAGE},
        {"part/a.md": "<script>katex = {macros: {'\\\\f': '#1+1'}}</script>\n\n" + PAGE},
        {"part/a.md": "{{< include ../_m.qmd >}}\n\n" + PAGE, "_m.qmd": "$$\\def\\f#1{#1+1}$$"},
        {"part/a.md": "{{< include /m.tex >}}\n\n" + PAGE, "m.tex": "\\def\\f#1{#1+1}"},
        {"part/a.md": "```{include} m.md\n```\n" + PAGE, "part/m.md": "$\\def\\f#1{#1+1}$"},
        {"part/a.md": "{% include m.html %}\n" + PAGE, "_includes/m.html": "\\(\\def\\f#1{#1+1}\\)"},
    ],
)
def test_a_page_has_the_macros_of_its_site(write, tmp_path, files):
    for name, text in {".git/HEAD": "", "part/a.md": PAGE, **files}.items():
        write(name, text)
    assert found(read_notes([tmp_path / "part/a.md"])) == ["1+1"]


def test_settings_above_the_tree_and_its_repository_are_not_read(write):
    write("myst.yml", "math:\n  '\\f': '#1+1'")
    assert found(read_notes([write("part/a.md", PAGE)])) == [r"\f{1}"]


def test_an_included_page_is_read_once_with_the_macros_around_it(write, tmp_path):
    write("_part.qmd", "$\\n$ {{< include main.qmd >}}")
    write("main.qmd", "$\\def\\n{7}$ {{< include _part.qmd >}} {{< include gone.qmd >}} $8$")
    assert found(read_notes([tmp_path])) == ["7", "8"]


CHAPTER = r"$\n$"
ROOT = r"\documentclass{book}\input{macros}\begin{document}$0$"


@pytest.mark.parametrize(
    "files",
    [
        {"main.tex": ROOT + r"\include{ch/other}\include{ch/one}", "ch/other.tex": "$2$"},
        {"main.tex": ROOT + r"\import{ch/}{all}", "ch/all.tex": r"\input{one}"},
        {"main.tex": ROOT + r"\subimport*{ch/}{all}", "ch/all.tex": r"\subimport{./}{one}"},
        {"main.tex": ROOT + r"\def\dir{ch}\input{\dir/one}", "a.tex": r"\documentclass{a}\def\n{5}\input{b}"},
        {"main.tex": ROOT + r"%\include{ch/one}"},
        {"main.tex": ROOT, "ch/one.tex": "% !TEX root = ../main.tex\n" + CHAPTER},
        {"main.tex": ROOT, "ch/one.tex": r"\documentclass[../main]{subfiles}" + CHAPTER},
        {"ch/one.tex": r"\documentclass{book}\input{../macros}\input{glyphtounicode}" + CHAPTER},
        {"ch/one.tex": r"\InputIfFileExists{gone}{}{}\IfFileExists{gone}{\input{gone}}{}\def\n{1}" + CHAPTER},
    ],
)
def test_a_chapter_named_alone_has_the_macros_of_its_root(write, tmp_path, files):
    for name, text in {".git/HEAD": "", "macros.tex": r"\def\n{1}", "ch/one.tex": CHAPTER, **files}.items():
        write(name, text)
    assert found(read_notes([tmp_path / "ch/one.tex"])) == ["1"]


def test_no_root_is_sought_outside_the_repository(write):
    write("main.tex", r"\documentclass{book}\def\n{1}\input{ch/one}")
    assert found(read_notes([write("ch/one.tex", "% !TEX root = ../main.tex\n" + CHAPTER)])) == [r"\n"]


def test_claims_that_are_input_from_outside_the_tree_are_not_passed_over(write):
    write(".git/HEAD", "")
    write("more.tex", "$a=b$")
    _, problem = read_notes([write("ch/one.tex", r"\input{../more}")])
    assert "outside the tree" in problem.cause


def test_unsaved_text_takes_the_place_of_its_file(write, tmp_path):
    write("main.tex", r"\documentclass{book}\def\n{1} $0$ \input{one}")
    assert found(read_text(r"$\n+1$", write("one.tex", CHAPTER))) == ["1+1"]
    assert found(read_text("`$0$` $1$", "-")) == ["1"]


def test_settings_give_macros_and_leave_paths_out(write, tmp_path):
    for name in ("a.md", "old/b.md", "c.draft.tex"):
        write(name, r"$\m+\n$")
    write("own.sty", r"\def\m{1}\def\n{0}")
    settings = SourceSettings(tmp_path, ("old/", "*.draft.*"), r"\def\n{2}", (tmp_path / "own.sty",))
    assert found(read_notes([tmp_path], lambda _: settings)) == ["1+2"]
    assert found(read_notes([tmp_path / "c.draft.tex"], lambda _: settings)) == ["1+2"]
