import re
import shutil
import subprocess
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from melon_proofs.report.documents import page as model
from melon_proofs.report.documents import pdf, words
from melon_proofs.report.documents.console import terminal_text
from melon_proofs.report.documents.html import html
from melon_proofs.report.documents.markdown import markdown
from melon_proofs.report.documents.page import Formula, Math, Page, Paragraph, Table, prose
from melon_proofs.report.documents.typesetting import pieces, rows, sides
from melon_proofs.results import Verdict

MARKUP = [
    "<script>alert(1)</script>",
    '"><img src=x onerror=y>',
    "[a](b) ![c](d) *e* _f_ ~~g~~ &amp; a|b",
    "``` `x` \\",
    "1. one",
    "- item",
    "# title",
    "===",
    '#read("main.typ") ] $x$ @label // note',
    "{{ 7 * 7 }} {% raw %} [bold red]x[/]",
]
COPIES = 10  # of the text on the page


class Parsed(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(source)

    def handle_starttag(self, tag, attrs):
        if tag != "span":
            self.tags.append((tag, attrs))

    def handle_data(self, data):
        self.text += data


def github(page):
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown(page))


def only(*blocks, language="en"):
    return Page("lesson", language, ("Title",), blocks)


def terminal(page):
    return terminal_text(page, 200).plain


def text_of_pdf(content, *options):
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not installed")
    return subprocess.run(
        ["pdftotext", *options, "-", "-"], input=content, capture_output=True, check=True
    ).stdout.decode()


@pytest.mark.parametrize("render", [html, github])
@pytest.mark.parametrize("text", MARKUP)
def test_text_stays_text_in_a_browser(page_saying, render, text):
    shown = Parsed(render(page_saying(text)))
    assert shown.tags == Parsed(render(page_saying("plain"))).tags
    assert shown.text.count(text) >= COPIES


@pytest.mark.parametrize("text", MARKUP)
def test_text_stays_text_in_the_terminal(page_saying, text):
    assert terminal(page_saying(text)).count(text) >= COPIES


@pytest.mark.parametrize("render", [html, markdown, terminal])
def test_control_characters_are_dropped(page_saying, render):
    assert not {"\x1b", "\x07", "\u202e"} & set(render(page_saying("a\x1b[2J\x07\u202eb")))


def test_text_stays_text_in_a_pdf(page_saying, pdf_extra):
    texts = [*MARKUP, "汉字"]
    pages = [Page(f"p{n}", "zh", ("x",), page_saying(text).blocks) for n, text in enumerate(texts)]
    shown = text_of_pdf(pdf.pdf(pages, {}))
    assert [text for text in texts if text not in shown] == []


def test_text_inside_a_formula_stays_text_in_a_pdf(pdf_extra):
    formulas = [
        r'\text{a\textbackslash" \#panic() "}',
        r"\mathrm{\#panic()}",
        r"\operatorname{\#panic()}",
        r"\$ \#panic()",
    ]
    blocks = [block for latex in formulas for block in (Formula(latex), Paragraph((Math(latex),)))]
    assert pdf.pdf([only(*blocks)], {}).startswith(b"%PDF")


def test_symbols_that_typst_has_renamed_are_set(pdf_extra):
    latex = r"A \cap B \odot C \otimes D \ominus \bigcap_i \bigodot \partial x \hbar \cfrac{1}{2} {\rm T} \text{sect}"
    assert '"sect"' in pdf.typst_math([latex])[latex]
    assert "∩" in text_of_pdf(pdf.pdf([only(Formula(latex))], {}))


@pytest.mark.parametrize(
    "latex", [r"\|w\|^2", r"\left\| w \right\|^2", r"\big\| w \big\|^2", r"\Bigl( w \Bigr)^2", r"\big\{ w \big\}^2"]
)
def test_a_power_stands_beside_its_bracket_in_a_pdf(latex, pdf_extra):
    content = pdf.pdf([only(Formula(latex))], {})
    boxes = re.findall(r'xMin="([\d.]+)".*xMax="([\d.]+)".*>(.+)</word>', text_of_pdf(content, "-bbox"))[1:-1]
    assert not any(re.search("[a-z]{2}", word) for _, _, word in boxes)
    (power,) = (float(right) for _, right, word in boxes if word.endswith("2"))
    assert all(float(right) < power - 2 for _, right, word in boxes if not word.endswith("2"))


def test_without_the_extra_the_message_has_the_install_command(monkeypatch):
    monkeypatch.setattr(pdf, "find_spec", lambda name: None)
    with pytest.raises(model.DocumentError, match=r"pip install '\.\[pdf\]'"):
        pdf.require_extra()


@pytest.mark.parametrize("latex", [r"\frac{1}{", r"\href{x}{y}", r"\newcommand{\a}{b}", r"\eqref{x}", "a`$ <b>"])
def test_latex_that_is_no_formula_is_shown_as_source(latex):
    page = only(Formula(latex), Paragraph((Math(latex),)))
    assert "<math" not in html(page) and "```math" not in markdown(page)
    assert Parsed(html(page)).text.count(latex) == Parsed(github(page)).text.count(latex) == 2


@pytest.mark.parametrize(
    ("block", "written"),
    [
        (Paragraph(prose(r"当$\beta>1$时")), r"当 $`\beta\gt 1`$ 时"),
        (Paragraph(prose(r"top-$k$, $\{a\}$")), r"top- $`k`$, $`\{a\}`$"),
        (Paragraph(prose("from $5 to $10")), "from <span>$</span>5 to <span>$</span>10"),
        (Paragraph((model.Strong("条件："), "甲")), "**条件：** 甲"),
        (model.Item("", ("Why.",), model.Badge(Verdict.PROVED, "proved"), ()), "\nWhy. · **✓ proved**\n"),
        (model.Picture("f", prose(r"Up to $\beta$."), print), "![Up to β.](figures/f.svg)"),
        (Formula(r"\operatorname{tr}(A)"), "```math\n\\mathop{\\mathrm{tr}}\\nolimits (A)\n```"),
        (Formula(r"\text{a<b} < \bm{x}"), r"\text{a<b} \lt \boldsymbol{x}"),
        (Table((("h",),), ((prose(r"$|x| \|y\|$"),),)), r"| $`\vert x\vert  \Vert y\Vert`$ |"),
    ],
)
def test_math_follows_the_rules_of_github(block, written):
    assert written in markdown(only(block))


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        ("a + b", ["a + b"]),
        (r"= \frac{a + b}{c - d} - (x + y) \cdot -z", [r"= \frac{a + b}{c - d}", "{}- (x + y)", r"{}\cdot -z"]),
        (r"\left[ 0, a + 1 \right) \le x^+ + y_-", [r"\left[ 0, a + 1 \right)", r"{}\le x^+", "{}+ y_-"]),
        (r"\begin{cases} a + b \\ c = d \end{cases}", [r"\begin{cases} a + b \\ c = d \end{cases}"]),
    ],
)
def test_a_long_formula_breaks_only_between_its_outermost_terms(latex, expected):
    assert pieces(latex) == expected


def test_chinese_fills_the_lines_of_a_terminal():
    lines = terminal_text(only(Paragraph(("取 m 个样本，再放回去。",))), 10).plain.splitlines()
    assert lines[2:] == ["取 m 个样", "本，再放回", "去。"]


def test_a_long_list_breaks_at_its_commas():
    assert len(pieces("x = (" + ", ".join(map(str, range(100, 130))) + ")")) == 30
    assert len(pieces("(10.128, 5.143, 3.863, 3.259, 2.901, 2.661)")) == 6


def test_a_wide_bracket_breaks_between_its_own_terms_and_not_inside_them():
    terms = ["(x - a)^T S (x - a)", "(y - b)^T S (y - b)", "(z - c)^T S (z - c)"]
    assert pieces(f"[{' + '.join(terms)}]") == [f"[{terms[0]}", f"{{}}+ {terms[1]}", f"{{}}+ {terms[2]}]"]


def test_a_line_breaks_between_clauses_before_it_breaks_at_a_relation():
    first, second = sides(r"x y z = u + v, \quad a b c \ge d \ge e")
    assert "".join(first).endswith(r"\quad") and len(second) == 3


def test_a_long_text_breaks_between_its_words():
    assert pieces(r"V \text{ is a process that does not change}")[-2:] == [r"\text{not}\ ", r"\text{change}"]


@pytest.mark.parametrize(("terms", "count"), [(3, 1), (40, 2)])
def test_aligned_rows_come_apart_only_if_one_is_too_wide(terms, count):
    assert len(rows(rf"\begin{{aligned}} a &= {' + '.join('b' * terms)} \\ &= c \end{{aligned}}")) == count


def test_a_wide_group_breaks_inside_its_brackets():
    terms = [rf"\frac{{a_{n} + b_{n}}}{{c_{n}}}" for n in range(5)]
    first, *_, last = pieces(rf"\ln \left( {' + '.join(terms)} \right)^2")
    assert (first, last) == (rf"\ln \biggl( {terms[0]}", rf"{{}}+ {terms[-1]} \biggr)^2")


def test_each_phrase_has_both_languages_with_the_same_blanks():
    tables = [value for value in vars(words).values() if isinstance(value, dict)]
    candidates = [*vars(words).values(), *(phrase for table in tables for phrase in table.values())]
    phrases = [phrase for phrase in candidates if isinstance(phrase, words.Phrase)]
    assert len(phrases) > 80 and set(words.VERDICTS) == set(words.MEANINGS) == set(Verdict)
    for phrase in phrases:
        assert set(re.findall(r"\{\w+\}", phrase.en)) == set(re.findall(r"\{\w+\}", phrase.zh))
        assert not re.search("[a-z]{2}", re.sub(r"\{\w+\}", "", phrase.zh)), phrase
