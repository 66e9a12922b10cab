import pytest

from melon_proofs import limits
from melon_proofs.latex.chains import chains_of
from melon_proofs.latex.errors import Unread
from melon_proofs.latex.syntax import spell


def statements(latex):
    """Each statement, with ? for a side that is unread."""
    return [
        "".join(
            sign + ("?" if side.error else spell(side.syntax))
            for sign, side in zip(("", *chain.relations), chain.sides, strict=True)
        )
        for chain in chains_of(latex)
    ]


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"y &= (x-1) \\ &\qquad (x+1)", ["y=(x-1)(x+1)"]),
        (r"y &= (x-1) \\ & (x+1) \\ &= z", ["y=(x-1)(x+1)=z"]),
        (r"y &= a \\ &\hspace{1cm} \exp(b) + c", [r"y=a\mathrm{exp}(b)+c"]),
        (r"y &= a \\ &\overset{(2)}{-} b", ["y=a-b"]),
        (r"y &= a & (1) \\ &\quad b", ["y=ab"]),
        (r"y &= a & (1) \\ &\quad + b", ["y=a+b"]),
        (r"y &= (x-1) \\ &\quad (x+1) = z", ["y=(x-1)(x+1)=z"]),
        (r"\begin{multline} y = (x-1) \\ (x+1) \end{multline}", ["y=(x-1)(x+1)"]),
        (r"\begin{multline} (x-1) \\ (x+1) = y \end{multline}", ["(x-1)(x+1)=y"]),
        (r"&(x-1) \\ &\quad (x+1) \\ &= y", ["(x-1)(x+1)=y"]),
        (r"a &= b \\* c &= d \\[\jot] e &= f", ["a=b", "c=d", "e=f"]),
    ],
)
def test_a_product_goes_on_in_the_next_row(latex, expected):
    assert [each.replace(" ", "") for each in statements(latex)] == expected


@pytest.mark.parametrize(
    "row",
    [
        r"&\quad (3)",
        r"&\quad (\text{by Jensen})",
        r"&\quad \text{Jensen}",
        r"&\quad (x > 0)",
        r"&\quad x > 0",
        r"&\quad \forall x",
        r"&\quad \text{其中} x",
        r"& \vdots",
        r"c &= d",
        r"c \\ &= d",
    ],
)
def test_a_remark_or_a_new_statement_is_no_factor(row):
    assert statements(rf"a &= b \\ {row}")[0] == "a=b"


def test_rows_that_are_aligned_alike_are_statements_of_their_own():
    assert statements(r"& a = b \\ & c \\ & = d") == ["a=b", "c=d"]
    assert statements(r"\max_x f \\ x \ge 0")[-1] == r"x\ge0"


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (r"a &= b \\ c &= \foo d \\ e &= f", ["a=b", "?=?", "e=f"]),
        (r"a &= b \\ &= \foo{c = d} \\ &= e \\ &= f", ["a=b=?=e=f"]),
        (r"a &= b \\[2pt] &= \foo \\[2pt] &= e", ["a=b=?=e"]),
        (r"a &= b \\ &\quad + \foo \\ c &= d", ["a=?", "c=d"]),
        (r"a &= b \\ &\quad \foo \\ c &= d", ["a=?", "c=d"]),
        (r"a &= \foo + \\ b &= c", ["?=?=c"]),
        (r"a &= (b \\ c &= d", ["?=?", "c=d"]),
        (r"a &= \left( b \right. \\ &\left. + c \right) \\ d &= \foo", ["a=(b+c)", "?=?"]),
        (r"A &= \begin{cases} \foo & x = 1 \\ 2 & x = 2 \end{cases} \\ c &= d", ["?=?", "c=d"]),
    ],
)
def test_a_flaw_costs_its_row(rows, expected):
    assert statements(rows) == expected
    assert (
        statements(rf"\begin{{equation}}\label{{a}}\begin{{aligned}}{rows}\\ \end{{aligned}}\end{{equation}}")
        == expected
    )


def test_a_flaw_keeps_its_place_and_is_fatal_where_all_must_be_read():
    latex = r"a &= b \\ &= \foo"
    assert chains_of(latex)[0].sides[2].error.offset == latex.index(r"\foo")
    with pytest.raises(Unread):
        chains_of(latex, strict=True)


@pytest.mark.parametrize("joint", [r" \\ &= ", " = "])
def test_the_limit_on_length_is_on_a_row(joint, monkeypatch):
    monkeypatch.setattr(limits, "FORMULA_CHARACTERS", 100)
    (chain,) = chains_of(joint.join(["a + b"] * 30 + ["x + " * 40 + "1", "c"]))
    assert [at for at, side in enumerate(chain.sides) if side.error] == [30]
    assert len(chain.sides) == 32


@pytest.mark.parametrize(
    "words", [r"\text{ s.t. }", r"\quad \text{subject to}", r"\text{ given }", r"\text{ for all }"]
)
def test_the_words_before_a_condition_lead_it(words):
    _, condition = chains_of(rf"x y \le 1 {words} x + y = 2", strict=True)
    assert condition.lead in words


def test_a_last_bracket_is_a_condition():
    assert len(chains_of(r"a_n \to 0 \quad (n \to \infty)", strict=True)) == 2


def test_an_underlined_statement_is_one():
    assert statements(r"\underline{a = b}") == ["a=b"]


@pytest.mark.parametrize(
    ("latex", "texts"),
    [
        (r"A, B, C \in \mathbb{R}^{n \times n}", ["A, B, C", r"\mathbb{R}^{n \times n}"]),
        (r"a ,b,\quad c > 0", ["a, b, c", "0"]),
        ("a，b > 0", ["a,b", "0"]),
        (r"i = 1,2,\dots,m", ["i", r"1,2,\dots,m"]),
    ],
)
def test_a_list_is_shown_with_each_comma_once(latex, texts):
    assert [side.text for chain in chains_of(latex) for side in chain.sides] == texts
