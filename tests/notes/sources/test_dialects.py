import pytest

# Each text shows the formula a=b once, and nothing else.
SHOWN = {
    "a.md": [
        # MyST
        "so {math}`a=b` here",
        "so {math}``a=b`` here, but not {code}`$c=d$`",
        ":::{math}\n:label: one\na=b\n:::",
        "::::{note}\n:::{math}\na=b\n:::\n::::",
        "```{math} a=b\n```",
        "```{math}\n---\nlabel: one\n---\na=b\n```",
        "``` {math}\n:label: one\n:nowrap:\n\na=b\n```",
        "~~~{math}\na=b\n~~~",
        "```{seealso}\n$a=b$\n```",
        "```{grid-item-card}\n$a=b$\n```\n```\n$c=d$\n```",
        "```{admonition} Why $a=b$\n:class: tip\nWords.\n```",
        "```{figure} $x$.png\n:alt: $c=d$\n\nWhere $a=b$.\n```",
        "`````{tab-set}\n````{tab-item} One\n```{math}\na=b\n```\n```python\n\n'$c=d$'\n```\n````\n`````",
        "```{list-table}\n* - one\n  - $a=b$\n```",
        "1. item\n\n   ```{note}\n   $a=b$\n   ```\n\n```\n$c=d$\n```",
        "```{code-cell} ipython3\n'$c=d$'\n```\n$a=b$",
        ":::{code-block} python\n'$c=d$'\n:::\n$a=b$",
        "```{eval-rst}\n.. math::\n\n   a=b\n```",
        "% $c=d$\n%% $c=d$\n\n$a=b$\n\n%% $c=d$",
        "words\n  % $c=d$\n$a=b$",
        "$$a=b$$ (one)",
        # Obsidian
        "%%$c=d$%% $a=b$ %% $c=d$ %%",
        "%%\n$c=d$\n\n```\ncode\n```\n$$c=d$$\n%%\n$a=b$",
        "> [!note]- Title\n> $$\n> a=b\n> $$",
        "```ad-note\ntitle: One\n$a=b$\n```",
        # Jekyll, Hexo and Hugo
        "{%- comment -%}\n$c=d$\n{%- endcomment -%}$a=b$",
        "{% raw %}$a=b${% endraw %} {% # $c=d$ %}",
        "{% highlight python linenos %}\n'$c=d$'\n{% endhighlight %}\n$a=b$",
        "{::comment}\n$c=d$\n{:/comment}\n$a=b$ {::comment}$c=d${:/}",
        "{% katex display %}a=b{% endkatex %}",
        "{% math %}$a=b${% endmath %}",
        "{{< katex >}}a=b{{< /katex >}}",
        "{{< math >}}\n$$a=b$$\n{{< /math >}}",
        "{{< katex >}}\n\nso \\(a=b\\)",
        "{{< highlight go >}}\n$c=d$\n{{< /highlight >}} {{</* $c=d$ */>}} $a=b$",
        "+++\ntitle = '$c=d$'\n+++\n$a=b$",
        '<script type="math/tex; mode=display">% <![CDATA[\na=b %]]></script>',
        "[//]: # ($c=d$)\n\n[comment]: <> ($c=d$)\n\n$a=b$",
        "~~$c=d$~~ <del>$c=d$</del> $a=b$",
        # MkDocs
        'Words.\n??? example "One"\n\n    so $a=b$\n\n    ```\n    x\n\n    $c=d$\n    ```',
        '=== "Tab"\n\n    !!! note\n\n        so $a=b$\n\n            $c=d$',
        "!!! note\n    ```math\n    a=b\n    ```\n\nWords.\n\n    so $c=d$",
        "/// note\nso $a=b$\n///",
        # Pandoc
        "Term\n:   One.\n\n    so $a=b$",
        "Term\n\n~ One.\n\n    so $a=b$",
        "a. One.\nb. Two.\n\n    so $a=b$",
        "(iv) One.\n\n     so $a=b$",
        "#. One.\n\n    so $a=b$",
        "(@good) One.\n\n    so $a=b$",
        "Words.[^1]\n\n[^1]: One.\n\n    so $a=b$",
        "<table>\n\n    <td>$a=b$</td>\n\n</table>",
    ],
    "a.mdx": [
        "{/*\n$c=d$\n\n$$c=d$$\n*/}\n$a=b$",
        "<Tabs>\n  <Tab>\n    ```js\n    $c=d$\n\n    ```\n\n    ```math\n    a=b\n    ```\n  </Tab>\n</Tabs>",
        ":::tip[Title]\n\n$a=b$\n\n:::",
    ],
    "a.qmd": [
        "```{r}\n'$c=d$'\n```\n```{scala}\n$c=d$\n```\n$$a=b$$ {#eq-one}",
        "::: {.content-hidden}\n$c=d$\n\n::: inner\n$c=d$\n:::\n:::\n$a=b$",
        '::: {.content-hidden when-format="pdf"}\n$a=b$\n:::',
        "::: {.hidden}\n$$\\def\\c{b}$$\n:::\n$a=\\c$",
        "so `$a=b$`{=latex} and `$c=d$`",
        "```{=tex}\n\\[a=b\\]\n```",
        "---\nheader-includes:\n  - \\newcommand{\\c}{b}\n---\n$a=\\c$",
        "---\ninclude-in-header:\n  text: |\n    \\def\\c{b}\n---\n$a=\\c$",
    ],
    "a.Rmd": [
        "```{lemma, label='x', name=\"Sum\"}\n$a=b$\n```\n```{r theorem, echo=FALSE}\nd$x = d$y\n```",
        "```{proof}\n$a=b$\n```",
        "```{block2, type='rmdnote'}\n$a=b$\n```",
        "$$a=b (\\#eq:one)$$",
    ],
}


@pytest.mark.parametrize(("name", "text"), [(name, text) for name, texts in SHOWN.items() for text in texts])
def test_what_a_reader_of_the_page_sees_is_read(formulas, name, text):
    assert formulas(name, text) == ["a=b"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r"\max\\{2,3\\}", r"\max\{2,3\}"),
        (r"\left\\{ x \right.", r"\left\{ x \right."),
        (r"x\\,y\\;z\\!w", r"x\,y\;z\!w"),
        (r"\\|x\\| = 5\\%", r"\|x\| = 5\%"),
        (r"\\frac{1}{2} \\pi", r"\frac{1}{2} \pi"),
        (r"\\begin{aligned} a \\\\ b \\end{aligned}", r"\begin{aligned} a \\ b \end{aligned}"),
        (r"x\_1 \* \mathbf{y}\_{ij} + \sum\_i f\'", r"x_1 * \mathbf{y}_{ij} + \sum_i f'"),
        (r"a &lt; b &amp;&#61; c &le; d<br>", "a < b &= c ≤ d"),
        ("a = 5 % five\n+ 1", "a = 5 + 1"),
        ("\na = 5%\n", "a = 5"),
        ("a = 5% five", "a = 5"),
        ("\na = 5 % = 6\n", "a = 5"),
    ],
)
def test_markdowns_escapes_and_comments_are_taken_out(formulas, typed, meant):
    assert formulas("a.md", f"$${typed}$$") == [meant]


@pytest.mark.parametrize(
    "latex",
    [
        r"a=1\\b=2\\xy=3",
        r"\begin{cases}a\\{b}\\|c|\end{cases}",
        r"\alpha = 1\\log x = 2",
        r"a \\ b \\\frac12",
        r"a\\\{1\} \\ b",
        r"\text{a\_b} + max\_depth + n\_samples",
        r"a &x; b",
        "1 - 30% = 70%",
    ],
)
def test_latex_that_only_looks_escaped_is_left(formulas, latex):
    assert formulas("a.md", f"$${latex}$$") == [latex]


def test_a_percent_sign_that_could_be_either_is_refused(regions):
    (region,) = regions("a.md", "$$\n\\frac{3}{10} = 30%\n$$")
    assert region.refusal.code.label == "percent-or-comment"


def test_a_blank_line_parts_the_equations_of_a_directive(formulas):
    assert formulas("a.md", "```{math}\na=b\n\nc=d\n```") == ["a=b", "c=d"]


def test_rows_of_a_formula_are_no_markup(regions):
    (region,) = regions("a.md", "$$\na =\n% why\n(b) c\n- d\n: e\n$$\n")
    assert (region.latex.split(), region.place.item) == (["a", "=", "(b)", "c", "-", "d", ":", "e"], None)
