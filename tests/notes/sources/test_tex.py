import pytest

from melon_proofs.notes.regions import Unreadable
from melon_proofs.notes.sources.files import read_notes

CASES = [
    (r"$5$ and \(a\) and \[b\] and $$c$$ for \$3\\[2pt]", ["5", "a", "b", "c"]),
    ("$a$ % $b$\n$5\\%$ \\\\% $c$", ["a", r"5\%"]),
    ("\\begin{verbatim}\n$a$ %\n\\end{verbatim} \\verb|$b$| \\url{x%$} $c$", ["c"]),
    ("\\iffalse $a$ \\ifx ab \\fi $b$ \\else $c$ \\fi\n\\end{document}\n$d$", ["c"]),
    (r"\newcommand{\abs}[1]{|#1|} $\abs{\abs x}$", ["||x||"]),
    (r"\newcommand*\norm[2][2]{\|#2\|_#1} $\norm{x}+\norm[1]{y}$", [r"\|x\|_2+\|y\|_1"]),
    (r"\def\pair#1#2{(#1,#2)} $\pair a{bc} \pairs$", [r"(a,bc) \pairs"]),
    (r"\DeclareMathOperator*{\am}{arg\,max} $\am_x$", [r"\operatorname*{arg\,max}_x"]),
    (
        r"\DeclarePairedDelimiter\abs{\lvert}{\rvert} $\abs*{x}\abs[\big]{y}$",
        [r"\left\lvert x\right\rvert\left\lvert y\right\rvert"],
    ),
    (r"\let\old\vec \renewcommand{\vec}[1]{\old{\mathbf{#1}}} $\vec x$", [r"\vec{\mathbf{x}}"]),
    (r"\def\n{1} $\n$ \def\n{2} $\n$ \providecommand{\n}{3} $\n$", ["1", "2", "2"]),
    (r"\def\f#1{\log#1} $\f{x}$", [r"\log x"]),
    (r"\def\a{x+y} \def\b{z+1} $\frac\a\b + \sqrt\a$", [r"\frac{x+y}{z+1} + \sqrt{x+y}"]),
    (r"\def\v{\bold} \def\bold#1{\mathbf{#1}} $\v{x}$", [r"\mathbf{x}"]),
    (r"\def\be{\begin{equation}} \def\ee{\end{equation}} \be a=b \ee", [r"\begin{equation} a=b \end{equation}"]),
    (r"\newenvironment{eq}{\[}{\]} \begin{eq}a=b\end{eq}", ["a=b"]),
    (r"\newcommand{\R}{\ensuremath{\mathbb R}\xspace} $\R$", [r"\mathbb R"]),
    (r"\newcommand{\unused}{$1=2$}", []),
    (r"\def\odd#1.{#1} \def\p{\@tempa ab} $\odd 1. \p$", [r"\odd 1. \p"]),
]


@pytest.mark.parametrize(("text", "expected"), CASES)
def test_formulas_are_found_with_macros_expanded(formulas, text, expected):
    assert formulas("a.tex", text) == expected


def test_macros_move_nothing_to_another_line(regions):
    text = "\\def\\twice#1{#1\n+#1}\n\\def\\drop#1{}\n\\[\\twice{a\nb}\\drop{\n}\n= c\\]\n$d$"
    first, second = regions("a.tex", text)
    row = first.latex.count("\n", 0, first.latex.index("="))
    assert (first.line + row, first.source[row], second.line) == (7, "= c\\]", 8)


@pytest.mark.parametrize("name", ["a.tex", "a.md"])
@pytest.mark.parametrize(
    "definitions",
    [
        r"\def\a{\a}",
        r"\def\a{x\b\b} \def\b{\a\a}",
        r"\def\b#1{\b{#1#1}} \def\a{\b x}",
        r"\def\d#1{#1#1#1#1#1#1#1#1#1#1} \def\a{\d{\d{\d{\d{\d{\d{\d{\d{\d x}}}}}}}}}",
    ],
)
def test_a_macro_without_end_costs_only_its_formula(regions, name, definitions):
    lost, kept = regions(name, definitions + "\n$\\a=1$\n$b=2$")
    assert "expands without end" in str(lost.refusal)
    assert (lost.line, lost.latex, kept.line, kept.refusal) == (2, r"\a=1", 3, None)


def test_comments_direct_the_formula_that_follows_or_holds_them(regions):
    text = "% melon: assume x>0\n$a=b$\n\\[c=d % melon: skip\n\\]\n\\section{Next} $e=f$"
    found = [(region.assume, region.skip, region.heading) for region in regions("a.tex", text)]
    assert found == [(("x>0",), False, False), ((), True, False), ((), False, True)]


def places(note):
    return [(region.file.rpartition("/")[2], region.line, region.latex) for region in note.regions]


def test_inputs_are_followed_in_order_and_checked_once(write, tmp_path):
    write("a/first.tex", "\n$\\n$ \\input{a/second.tex}")
    write("a/second.tex", "\\def\\m{8}$b$")
    write("own.sty", "\\def\\n{7} $unseen$")
    write("main.tex", "\\documentclass{book}\\usepackage{amsmath,own}$a$\n\\include{a/first}\n$\\m$ \\input a/first\n")
    (note,) = read_notes([tmp_path])
    assert places(note) == [("main.tex", 1, "a"), ("first.tex", 2, "7"), ("second.tex", 1, "b"), ("main.tex", 3, "8")]


def test_a_shared_file_lends_its_macros_to_each_document(write, tmp_path):
    write("common.tex", "\\def\\n{7} $c$")
    write("one.tex", "\\input{common} $\\n$")
    write("two.tex", "\\input{common} $\\n$")
    assert [[region.latex for region in note.regions] for note in read_notes([tmp_path])] == [["c", "7"], ["7"]]


def test_files_that_input_each_other_are_each_read_once(write, tmp_path):
    write("a.tex", "$a$ \\input{b}")
    write("b.tex", "$b$\n\\input{a}")
    note, problem = read_notes([tmp_path])
    assert places(note) == [("a.tex", 1, "a"), ("b.tex", 1, "b")]
    cause = "\\input{a} on line 2 is not followed: the files input each other without end"
    assert problem == Unreadable(str(tmp_path / "b.tex"), cause)


@pytest.mark.parametrize("target", ["../private", "{root}/private.tex", "link"])
def test_nothing_outside_the_tree_is_input(write, tmp_path, target):
    private = write("private.tex", "$secret$")
    main = write("book/main.tex", "\\input{" + target.format(root=tmp_path) + "} $a$")
    (tmp_path / "book/link.tex").symlink_to(private)
    note, problem = read_notes([main])
    assert places(note) == [("main.tex", 1, "a")]
    assert "outside the tree" in problem.cause


def test_missing_and_too_deep_inputs_are_named(write):
    paths = [write(f"{n}.tex", f"\\input{{{n + 1}}}") for n in range(30)]
    assert "nested more than" in list(read_notes(paths[:1]))[1].cause
    assert "no such file" in list(read_notes(paths[-1:]))[1].cause
