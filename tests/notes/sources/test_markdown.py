import json

import pytest

MATH = [
    ("Let $a=b$ and $ c=d $.", ["a=b", "c=d"]),
    ("$a$$b$", ["a", "b"]),
    ("$$a=b$$ then $$\nc=d\n$$", ["a=b", "c=d"]),
    ("$$\n\na\n\n    =b\n\n$$", ["a =b"]),
    ("$$\na\n=\nb\n$$", ["a = b"]),
    ("$$\na\n+ b\n> c\n$$", ["a + b > c"]),
    ("> $$\n> a\n> > b\n> $$", ["a > b"]),
    ("> so $\\log\n> _2 x$", [r"\log _2 x"]),
    ("- item\n\n  > $$\n  > a=b\n  > $$", ["a=b"]),
    ("1. item\n\n    $$a=b$$", ["a=b"]),
    ("text\n\n    $$a=b$$", ["a=b"]),
    ("!!! note\n\n    so $a=b$", ["a=b"]),
    ("| f | g |\n|---|---|\n| $a=b$ | $|c|$ |", ["a=b", "|c|"]),
    ("```math\na=b\n```", ["a=b"]),
    ("> ```math\n> a=b\n> ```", ["a=b"]),
    ("```{math}\n:label: one\na=b\n```", ["a=b"]),
    ("```{note}\nso $a=b$\n```\n$c$", ["a=b", "c"]),
    ("$`a=b`$", ["a=b"]),
    (r"so \(a=b\) and \\(c=d\\)", ["a=b", "c=d"]),
    ("\\[\n\\frac12\n\\]", [r"\frac12"]),
    ("\\begin{align*}\na&=b\\\\[2pt]\n&=c\n\\end{align*}", [r"\begin{align*} a&=b\\[2pt] &=c \end{align*}"]),
    (r"$a \text{ if $b$} = c$", [r"a \text{ if $b$} = c"]),
    ("$$a = b % why\n= 5\\%$$", [r"a = b = 5\%"]),
    ("$1-30%=70%$", ["1-30%=70%"]),
    ("<div>\n$$a=b$$\n</div>", ["a=b"]),
    ("about $2mnp$ operations", ["2mnp"]),
    ("It costs $5, and $x=1$.", ["x=1"]),
    ("花了$5，而$x=1$。", ["x=1"]),
    ("an odd ` tick, $a=b$", ["a=b"]),
    ("$（a＋b）＝c$", ["(a+b)=c"]),
    ("$\\newcommand{\\R}{\\mathbb{R}}$\n\n$x \\in \\R$", [r"x \in \mathbb{R}"]),
    ("\\def\\half{\\frac12}\n\n$\\half=0.5$", [r"\frac12=0.5"]),
]
NOT_MATH = [
    "`$a=b$` and ``x ` $c=d$``",
    "```python\nx = '$a=b$'\n```",
    "~~~\n$$a=b$$\n~~~",
    "```latex\n\\begin{align}a=b\\end{align}\n```",
    "text\n\n    echo $a=$b",
    "<!-- $a=b$\n\n$$c=d$$ -->",
    "<code>$a=b$</code> <pre>\n$$c=d$$</pre>",
    "It costs $5 and $10, or $3-$4.",
    "$5 + $3 = $8",
    "5$ + 3$ = 8$",
    r"\$a=b\$",
    "Set $HOME and $PATH.",
    r"See \[1\], \[解析\] and \(2\).",
    r"A\[B, D<sub>Y</sub>\]",
    "---\ntitle: $a=b$\n---\n",
]


@pytest.mark.parametrize(("text", "expected"), MATH)
def test_math_is_found(formulas, text, expected):
    assert formulas("a.md", text) == expected


@pytest.mark.parametrize("text", NOT_MATH)
def test_what_only_looks_like_math_is_left(formulas, text):
    assert formulas("a.md", text) == []


@pytest.mark.parametrize(
    "text",
    ["x\n\n$$\na\n\n=b\n$$", "x\n\n> $$\n> a\n>\n> =b\n> $$", "x\n\n```math\na\n\n=b\n```", "\n\n\n\n$a\n=b$"],
)
def test_an_offset_gives_the_line_and_its_source(regions, text):
    (region,) = regions("a.md", text)
    row = region.latex.count("\n", 0, region.latex.index("="))
    assert region.line + row == 6
    assert region.source[row] == text.split("\n")[5]


def test_a_region_knows_the_prose_and_headings_around_it(regions):
    first, second, third = regions("a.md", "Let $a$ be `code` symmetric.\n\n# Next\n\n$$b$$ so $c$ ends")
    assert (first.before, first.after) == ("Let ", " be  symmetric.\n\nNext\n\n")
    assert (second.before, third.after) == (first.after, " ends")
    assert [(r.heading, r.display) for r in (first, second, third)] == [(False, False), (True, True), (False, False)]


def test_an_unclosed_display_is_reported_and_spares_the_next(regions):
    lost, kept = regions("a.md", "$$\na=b\n\nAnd then we have\n\n$$c=d$$")
    assert (lost.line, str(lost.refusal)) == (1, "$$ is never closed")
    assert (kept.latex, kept.refusal) == ("c=d", None)


@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        ("<!-- melon: skip -->\n$$1=2$$\n$$3=4$$", [True, False]),
        ("<!--melon:skip-->\nFor $x$, $1=2$ but $3=4$", [True, True, False]),
        ("$1=2$. <!-- melon: skip -->\n$3=4$", [True, False]),
        ("$1=2$ <!-- melon: skip --> $3=4$", [False, True]),
        ("`<!-- melon: skip -->` $1=2$", [False]),
    ],
)
def test_skip_comments(regions, text, skipped):
    assert [region.skip for region in regions("a.md", text)] == skipped


def test_assume_comments(regions):
    text = "$a$\n\n<!-- melon: assume x > 0 -->\n<!-- melon： assume $y<1$ -->\n$b$ $c$"
    assert [region.assume for region in regions("a.md", text)] == [(), ("x > 0", "y<1"), ()]


def test_a_misspelt_comment_is_reported(regions):
    (region,) = regions("a.md", "\n<!-- melon: asume x > 0 -->")
    assert region.line == 2
    assert "melon: assume CONDITION" in str(region.refusal)


def test_a_notebook_gives_its_markdown_cells(regions):
    cells = [
        {"cell_type": "markdown", "source": "$\\def\\n{7}$ <!-- melon: assume x>0 -->"},
        {"cell_type": "code", "source": ["'$1=2$'"], "outputs": [{"text": "$3=4$"}]},
        {"cell_type": "markdown", "source": ["one\n", "$x=\\n$ \ud800"]},
    ]
    (region,) = regions("a.ipynb", json.dumps({"cells": cells}))
    assert (region.latex, region.cell, region.line, region.assume) == ("x=7", 3, 2, ("x>0",))
    assert region.source == ("$x=\\n$ ?",)


def test_the_edges_of_an_admonition_are_not_prose(regions):
    (region,) = regions("a.md", "```{note}\nRead this.\n```\n$a$")
    assert region.before.strip() == "Read this."


def test_a_math_fence_may_run_to_the_end_of_the_file(formulas):
    assert formulas("a.md", "```math\na=b") == ["a=b"]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("![](SERVICE/gif.latex?f(x)=g(x))", ["f(x)=g(x)"]),
        ('![a [b]](SERVICE/svg.latex?x%20%2B%201%3Dy "x + 1=y") (so)', ["x + 1=y"]),
        ("(see ![](SERVICE/png.latex?a=b)![](SERVICE/png.latex?c=d)，即 $e=f$)", ["a=b", "c=d", "e=f"]),
        (r'<img src="SERVICE/svg.image?\dpi{110}\bg_white&space;a&plus;b=c" title="a > c" /> $d$', ["a+b=c", "d"]),
        (r"![](SERVICE/gif.latex?x\in_{}A)", [r"x\in A"]),
        ("![](figure.png) and ![](https://example.org/gif.latex?a=b)", []),
        ("`![](SERVICE/gif.latex?a=b)`", []),
    ],
)
def test_a_formula_in_the_address_of_its_image_is_read(formulas, text, shown):
    assert formulas("a.md", text.replace("SERVICE", "https://latex.codecogs.com")) == shown
