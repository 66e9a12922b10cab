import pytest

from melon_proofs.notes.regions import BlockKind, Heading


def written(text, start, end):
    rows = text.split("\n")[start.line - 1 : end.line]
    rows[-1] = rows[-1][: end.column]
    return "\n".join(rows)[start.column :]


@pytest.mark.parametrize(
    ("name", "text", "inner", "outer"),
    [
        ("a.md", "设 😀 $ a=b $。", "a=b", "$ a=b $"),
        ("a.md", "> - $$\n>   a\n>   =b\n>   $$", "a\n>   =b", "$$\n>   a\n>   =b\n>   $$"),
        ("a.md", "$\\def\\n{77}$ $\\n\\_1 &lt; 2$", r"\n\_1 &lt; 2", r"$\n\_1 &lt; 2$"),
        ("a.md", "```{math}\n:label: x\n\na=b\n```\n", "a=b", "```{math}\n:label: x\n\na=b\n```"),
        ("a.md", "so {math}`a=b`.", "a=b", "{math}`a=b`"),
        ("a.tex", r"\def\n{777}\def\i#1{#1} \n\verb|x| $\i{a}=\i\n$ % c", r"\i{a}=\i\n", r"$\i{a}=\i\n$"),
        ("a.tex", "\\def\\s#1{Words #1}\n\\s{one\n and $a=b$}", "a=b", "$a=b$"),
        ("a.tex", r"\def\e#1{\[#1\]} so \e{a=b}.", "a=b", r"\e{a=b}"),
        ("a.rst", "- x\n\n  .. note::\n\n     设 (:math:`a=b`)", "a=b", ":math:`a=b`"),
        ("a.rst", "a=b\n\n.. math::\n\n\ta\n\t=b\n", "a\n\t=b", ".. math::\n\n\ta\n\t=b"),
        ("a.txt", "共有３＊４＝１２种", "３＊４＝１２", "３＊４＝１２"),
    ],
)
def test_a_formula_knows_its_range_in_the_file(regions, name, text, inner, outer):
    (region,) = regions(name, text)
    assert written(text, region.start, region.end) == inner
    assert written(text, region.outer_start, region.outer_end) == outer


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "````{prf:example} Sum\n```{math}\na\n```\n````\n$b$"),
        ("a.md", "```{example-start}\n```\n$a$\n```{example-end}\n```\n$b$"),
        ("a.md", '!!! note "Example 2"\n    $a$\n\n$b$'),
        ("a.md", "> [!example] Sum\n> $a$\n\n$b$"),
        ("a.md", "**Example 2.** Words.\n\n$a$\n\n# Next\n$b$"),
        ("a.md", "**Example** Words $a$\n\n# Next\n$b$"),
        ("a.md", "例1：设 $a$\n\n# 下一节\n$b$"),
        ("a.md", "## 2.1 Examples\n### First\n$a$\n## Next\n$b$"),
        ("a.qmd", "::: {#exm-sum}\n## Sum\n$a$\n:::\n$b$"),
        ("a.Rmd", '```{example, name="Proof by cases"}\n$a$\n```\n$b$'),
        ("a.tex", r"\newtheorem{bsp}{Example} \begin{bsp}[Sum] $a$ \end{bsp} $b$"),
        ("a.tex", r"\newenvironment{example}{\par}{} \begin{example} $a$ \end{example} $b$"),
        ("a.rst", ".. admonition:: Example\n\n   :math:`a`\n\n:math:`b`"),
    ],
)
def test_a_formula_knows_its_block(regions, name, text):
    inside, outside = regions(name, text)
    assert ([block.kind for block in inside.place.blocks], outside.place.blocks) == ([BlockKind.EXAMPLE], ())


def test_words_open_a_block_only_as_its_name(regions):
    found = regions("a.md", "Example 1 shows $a$.\n\n解得 $b$。\n\n**Theorem:** $c$\n\n**Proof:** $d$ ∎\n\n$e$")
    kinds = [region.place.block and region.place.block.kind for region in found]
    assert kinds == [None, None, BlockKind.THEOREM, BlockKind.PROOF, None]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "# One\n## Old\n## *Two*\n- $a$ $b$\n- $c$\n\n| x | y |\n|---|---|\n| $d$ | $e$ |\n| $f$ | |\n\n$g$"),
        (
            "a.tex",
            r"\part{One}\chapter{Old}\chapter*{\emph{Two}}\begin{itemize}\item $a$ $b$ \item $c$\end{itemize}"
            r"\begin{tabular}{ll} $d$ & $e$ \\ $f$ \end{tabular} $g$",
        ),
        (
            "a.rst",
            ".. default-role:: math\n\nOne\n===\n\nOld\n---\n\n*Two*\n-----\n\n- `a` `b`\n- `c`\n\n"
            "=== ===\n`d` `e`\n`f` x\n=== ===\n\n`g`",
        ),
    ],
)
def test_a_formula_knows_its_section_item_and_row(regions, name, text):
    a, b, c, d, e, f, g = (region.place for region in regions(name, text))
    assert a.headings == (Heading(1, "One"), Heading(2, "Two"))
    assert None is not a.item == b.item != c.item is not None
    assert None is not d.row == e.row != f.row is not None
    assert (c.row, d.item, g.row, g.item) == (None,) * 4


def test_a_display_shares_the_paragraph_of_its_sentence(regions):
    a, b, c, d = (region.place.paragraph for region in regions("a.md", "Let $a$ be\n\n$$b$$\n\nwhere $c$.\n\nNow $d$"))
    assert a == b == c < d


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "$$a$$ (eq-x)\n\n> A **bold** [link](b.md) <i>in</i>![c](d) {eq}`eq-x`[^1] &amp; $b$"),
        ("a.md", "$$a$$\n:eqlabel:`eq-x`\n\nA _bold_ link in :eqref:`eq-x`:cite:`c` & $b$"),
        ("a.qmd", "$$a$$ {#eq-x}\n\nA [bold]{.c} link in @eq-x & $b$"),
        ("a.tex", "\\[a\\label{eq-x}\\]\n\nA \\textbf{bold} % c\n{\\em link}\\cite[1]{c} in~\\ref{eq-x} \\& $b$"),
        ("a.rst", ".. math:: a\n   :label: eq-x\n\nA **bold** `link <b>`_ in :eq:`eq-x` & :math:`b`"),
    ],
)
def test_prose_has_no_markup_but_its_references(regions, name, text):
    first, second = regions(name, text)
    assert (first.labels, " ".join(second.before.split())) == (("eq-x",), r"A bold link in \eqref{eq-x} &")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "<!-- melon: claim -->\n<!-- melon: assume x>0 -->\n$a=b$ $c=d$"),
        ("a.mdx", "{/* melon: claim */}\n{/* melon: assume x>0 */}\n$a=b$ $c=d$"),
        ("a.md", "% melon: claim\n% melon: assume x>0\n$a=b$ $c=d$"),
        ("a.tex", "% melon: claim\n% melon: assume x>0\n$a=b$ $c=d$"),
        ("a.rst", ".. melon: claim\n.. melon: assume x>0\n\n:math:`a=b` :math:`c=d`"),
    ],
)
def test_each_format_has_comments_of_its_own(regions, name, text):
    found = [(region.claim, region.assume) for region in regions(name, text)]
    assert found == [(True, ("x>0",)), (False, ())]
