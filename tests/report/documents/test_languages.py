"""A Chinese page is all Chinese. The catalogue's results are those that its own tests have cached."""

import html
import re
from functools import cache
from pathlib import Path

import pytest
from typer.testing import CliRunner

from melon_proofs.book.glossary import topics
from melon_proofs.book.loader import catalogue
from melon_proofs.claims import Words
from melon_proofs.claims.checking.showing import name_latex
from melon_proofs.claims.verification import verified
from melon_proofs.cli import app
from melon_proofs.report.documents import page as model
from melon_proofs.report.documents.lesson import lesson
from melon_proofs.report.documents.overview import overview
from melon_proofs.report.documents.summary import summarise
from melon_proofs.report.documents.vocabulary import Vocabulary

DERIVATIONS = Path(__file__).parents[3] / "derivations"
# Names that Chinese texts keep in small letters, and strings of draws such as aab.
KEPT = re.compile("scikit-learn|sigmoid|softmax|logit|hinge|bagging|boosting|ln|const|[a-e]+")

COURSE = """
from melon_proofs.claims import Case, Claim, slip

tree = Claim("demo.tree", en="A tree", zh="一棵树", source="Lecture two")
size = tree.fact(
    en="It is small.",
    zh="它很小。",
    expected={"leaf_count": 3, "top": "纹理", "rate": 1},
    slips=[slip({"leaf_count": 4}, en="One more.", zh="多了一个。")],
)


@size.by_enumeration(en="Count.", zh="数一数。", depth=[1])
def counted(depth):
    return Case({"leaf_count": 3, "top": "纹理", "rate": depth})


@tree.table(en="Nodes", zh="结点", columns=["top"])
def nodes():
    return [["纹理"]]
"""
WORDS = r"""
leaf_count = "叶结点数"
depth = "另一个意思"
top = "根结点"
rate = '$\eta$'
"纹理" = ["texture", "纹理"]
"Lecture two" = "第二讲"

["demo.tree"]
depth = "深度"

["demo.other"]
top = "别处的词"
"""


@cache
def common_words():
    """What the catalogue's English writes in small letters is no proper name, even with a capital."""
    claims = [entry.claim for entry in catalogue()]
    texts = [text.en for claim in claims for text in (claim.question, *(part.text for part in claim.statements))]
    return set(re.findall(r"\b[a-z]{3,}\b", re.sub(r"\$.*?\$", "", " ".join(texts))))


def english_words(text):
    found = re.findall(r"[^\W\d_\u3400-\u9fff]+(?:-[a-z]{2,})*", text)
    found = [word.lower() if word.istitle() and word.lower() in common_words() else word for word in found]
    return {word for word in found if re.fullmatch("[a-z-]{2,}", word) and not KEPT.fullmatch(word)}


def english_on(page):
    inlines = [inline for text in model.every_text(page) for inline in text]
    texts = [model.plain((inline,)) for inline in inlines if isinstance(inline, str | model.Strong)]
    texts += [text for found in model.every_formula(page) for text in re.findall(r"\\text\{([^{}]*)\}", found.latex)]
    return sorted({text for text in texts if english_words(text)})


@pytest.mark.parametrize("entry", catalogue(), ids=lambda entry: entry.claim.id)
def test_a_chinese_lesson_of_the_catalogue_has_no_english(entry):
    page = lesson(entry.claim, verified(entry.claim), "zh")
    assert english_on(page) == [], "translate it in the chapter's words.toml"


def test_the_chinese_pages_round_the_lessons_have_no_english():
    pages = overview([summarise(entry, verified(entry.claim), "zh") for entry in catalogue()], "zh")
    glossed = {term.name.en for topic in topics() for term in topic.terms}
    assert {text for page in pages for text in english_on(page)} - glossed == set()


def test_the_committed_chinese_figures_have_no_english():
    figures = list(DERIVATIONS.glob("zh/figures/*.svg"))
    labels = {(path.name, text) for path in figures for text in re.findall(">([^<>]+)</text>", path.read_text("utf-8"))}
    assert labels and [(name, text) for name, text in labels if english_words(html.unescape(text))] == []


def test_english_is_seen_in_prose_and_in_a_formula_but_not_in_code_or_a_name():
    text = (
        "按 McNemar 检验，",
        "取 the 值",
        "Table 2",
        model.Math(r"\max_i \text{leaf} + \text{叶}"),
        model.Code("melon docs"),
    )
    assert english_on(model.Page("page", "zh", (), (model.Paragraph(text),))) == ["Table 2", "leaf", "取 the 值"]


def run(folder, words, command, *options):
    (folder / "course.py").write_text(COURSE, "utf-8")
    (folder / "words.toml").write_text(words, "utf-8")
    return CliRunner().invoke(app, [command, str(folder / "course.py"), *options], env={"COLUMNS": "120"})


def test_a_teachers_words_reach_keys_values_inputs_cells_and_the_source(tmp_path):
    chinese = run(tmp_path, WORDS, "explain", "--lang", "zh").stdout
    assert "叶结点数: 3; 根结点: 纹理; η: 1" in chinese and "深度 = 1" in chinese and "第二讲" in chinese
    assert english_words(re.sub(r"demo\.tree|melon verify.*", "", chinese)) == set()
    english = run(tmp_path, WORDS, "explain").stdout
    assert "leaf count: 3; top: texture; η: 1" in english and not re.search("[\u3400-\u9fff]", english)


def test_a_list_in_one_text_is_translated_item_by_item_and_a_sentence_is_not():
    words = Vocabulary({r"\text{green}": Words(zh="青绿")})
    assert (
        words.in_formula(r"\text{(green, *)} \text{not green} green", "zh")
        == r"\text{(青绿, *)} \text{not green} green"
    )


@pytest.mark.parametrize("words", ["top = 根结点", "top = 3", 'top = ["one"]', '["demo.tree".top]\nx = "y"'])
def test_a_faulty_file_of_words_is_named_and_nothing_is_written(tmp_path, words):
    for result in (run(tmp_path, words, "explain"), run(tmp_path, words, "docs", "--out", str(tmp_path / "out"))):
        assert result.exit_code == 2 and "words.toml" in result.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("keyword", "latex"),
    [
        ("alpha_hat", r"\hat{\alpha}"),
        ("lambda_", r"\lambda"),
        ("mu_0", r"\mu_{0}"),
        ("F1", "F_{1}"),
        ("TP", "TP"),
        ("Q_star", "Q^*"),
        ("size_D", "|D|"),
        ("top_1", r"\text{top 1}"),
    ],
)
def test_a_keyword_that_spells_a_symbol_is_shown_as_one(keyword, latex):
    assert name_latex(keyword) == latex
