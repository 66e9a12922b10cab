"""Equation numbers, passages, the result at the top, and the pages that lead to them."""

import json
import re
from dataclasses import replace
from fractions import Fraction

import pytest

from melon_proofs.book.loader import Entry
from melon_proofs.claims import Case, Claim, Source, definition, erratum, in_prose, printed, slip, step
from melon_proofs.claims.verification import verify
from melon_proofs.report.documents import page as model
from melon_proofs.report.documents import publish
from melon_proofs.report.documents.explain import lesson_text
from melon_proofs.report.documents.folder import MANIFEST
from melon_proofs.report.documents.html import html
from melon_proofs.report.documents.lesson import lesson
from melon_proofs.report.documents.markdown import markdown
from melon_proofs.report.documents.overview import overview
from melon_proofs.report.documents.summary import summarise


@pytest.fixture(scope="module")
def square():
    claim = Claim(
        "ch03.square",
        en="A square is not negative",
        keywords=["SQ", ("binomial", "二项式")],
        source=Source(equations="3.1-3.9"),
        errata=[
            erratum("official", printed="A plus.", correct="A minus.", at="3.3"),
            erratum("notes", printed="A cube.", correct="A square.", at="A 2.2.3"),
            erratum("notes", printed="A root.", correct="A square.", at="a public solution"),
        ],
        given=["a > 0", "b > 0", "c > 0", r"a \le b \tag{3.1}"],
        where=[r"s = (a + b)^2 \tag{3.2}"],
        opening=[definition(r"t = ab \tag{3.4}", en="Call it so.")],
        chain=["s", step("= (a + b)(a + b)", en="Twice."), step(r"= a^2 + 2ab + b^2 \tag{3.3}", en="Expand.")],
    )
    theorem = in_prose(r"s \ge 0 \tag{3.5}", en="So it follows.")
    claim.formula(given=["d > 0"], where=["u = 2s"], chain=[r"u - s = s \tag{3.3}"], closing=[theorem])
    claim.concludes(theorem)
    return Entry(claim), verify(claim)


def page_of(pair):
    return lesson(pair[0].claim, pair[1], "en")


def pages_round(*pairs):
    return {page.name: markdown(page) for page in overview([summarise(*pair, "en") for pair in pairs], "en")}


def text_of(claim):
    return re.sub(r"\s+", " ", lesson_text(claim, verify(claim), width=200))


def test_a_number_is_a_field_of_its_line_and_has_one_anchor(square):
    formulas = [block for block in model.every_block(page_of(square).blocks) if isinstance(block, model.Formula)]
    assert [(formula.latex, tag.text, tag.anchor) for formula in formulas for tag in formula.tags] == [
        ("t = ab", "3.4", "eq-3.4"),
        (r"a \le b", "3.1", "eq-3.1"),
        ("s = (a + b)^2", "3.2", "eq-3.2"),
        ("= a^2 + 2ab + b^2", "3.3", "eq-3.3"),
        ("u - s = s", "3.3", None),
        (r"s \ge 0", "3.5", "eq-3.5"),
    ]


def test_each_format_sets_the_number_and_no_line_number_looks_like_it(square):
    assert '<span id="eq-3.2">(3.2)</span>' in html(page_of(square))
    assert '<a id="eq-3.2"></a>\n\n```math\ns = (a + b)^2 \\qquad \\text{(3.2)}\n```' in markdown(page_of(square))
    text = lesson_text(square[0].claim, square[1], width=60)
    assert "    s = (a + b)²".ljust(55) + "(3.2)" in text.splitlines()
    assert "2. Expand." in text and not re.search(r"\(\d+\)", text)


def test_the_table_of_equations_has_only_numbers_on_lines_and_links_to_the_line(square):
    untagged = Claim("ch03.bare", source=Source(equations="3.7"), chain=["1 + 1 = 2"])
    pages = pages_round(square, (Entry(untagged), verify(untagged)))
    assert re.findall(r"\| \((\S+)\) \| .*#eq-\1\)", pages["equations"]) == ["3.1", "3.2", "3.3", "3.4", "3.5"]
    assert "3.7" not in pages["equations"] + pages["index"] and "equation 3.7" in text_of(untagged)


def test_passages_are_marked_and_a_setting_is_set_out_once(square):
    text = text_of(square[0].claim)
    assert "Call it so. [definition]" in text and "So it follows. [in words, unchecked]" in text
    assert "Conditions: those of statement 1; d > 0 Definitions: u = 2s" in text
    assert text.count("(a + b)²") == 1


def test_a_name_that_was_defined_otherwise_in_between_is_defined_again():
    claim = Claim("demo.names")
    for times in (2, 3, 2):
        claim.formula(where=[f"s = {times}a"], chain=["s - s = 0"])
    assert text_of(claim).count("s = 2a") == 2


def test_a_definition_is_recalled_after_a_statement_that_does_without_it():
    claim = Claim("demo.names")
    for where in (["s = 2a"], ["s = 2a"], [], ["s = 2a"]):
        claim.formula(where=where, chain=["s - s = 0"])
    assert re.findall(r"Definitions: (.*?) \[", text_of(claim)) == ["s = 2a", "s as in statement 1"]


def test_short_definitions_share_a_line_unless_one_has_a_number():
    claim = Claim("demo.names", where=["s = 2a", "t = 3a", r"u = 4a \tag{1.1}", "v = 5a"], chain=["s + t = v"])
    formulas = [block.latex for block in lesson(claim, verify(claim), "en").blocks if isinstance(block, model.Formula)]
    assert formulas == [r"s = 2a; \qquad t = 3a", "u = 4a", "v = 5a"]


def test_a_worked_example_gives_only_the_numbers_that_are_new():
    claim, numbers = Claim("demo.sums", where=["s = a + b + c"]), {"a": 1, "b": 2, "c": 3}
    claim.formula(chain=["s - a = b + c"], numbers=numbers)
    claim.formula(chain=["s + d - s = d"], numbers=numbers | {"d": 7})
    claim.formula(chain=["s + d - s = d"], numbers=numbers | {"a": 5, "d": 7})
    text = text_of(claim)
    assert "Statement 2: Take the numbers of statement 1, with d = 7. Every line comes to 7." in text
    assert "Statement 3: Take a = 5, b = 2, c = 3, d = 7. Then s = 10." in text


def test_a_result_in_words_is_at_the_top_and_the_index_says_so(square):
    top = markdown(page_of(square)).partition("## ")[0]
    assert r"s \ge 0" in top and "Only words lead to it" in top and "(ch03.square.md#result)" in top
    assert html(page_of(square)).count('id="result"') == 1
    assert re.search(r"SQ, binomial.*proved.*result in words", pages_round(square)["index"])


@pytest.mark.parametrize(("lemma", "is_said"), [("tangent-to-exp", True), ("jensen", False)])
def test_a_result_is_called_a_lemma_only_if_the_proof_uses_it(lemma, is_said):
    claim = Claim("ch03.tangent", chain=[r"e^x \ge 1 + x"])
    claim.concludes(claim, lemma=lemma)
    assert ("has this result as a lemma" in text_of(claim)) == is_said
    assert ("result is a lemma" in pages_round((Entry(claim), verify(claim)))["index"]) == is_said


@pytest.mark.parametrize(("recomputes", "joined_by"), [(False, "only the witnesses"), (True, "only the words")])
def test_a_quantity_is_the_left_side_and_the_page_says_what_joins_it(recomputes, joined_by):
    claim = Claim(
        "demo.area", says="Mostly.", quantity=r"\text{area}", chain=["n n", step("= n^2"), step(r"\le n^2 + 1")]
    )
    claim.by_enumeration(en="Count.", n=[2, 3], recomputes=recomputes)(lambda n: Case(len([*range(n)] * n)))
    claim.formula(chain=["1 + 1 = 2"])
    claim.concludes(claim)
    text = text_of(claim)
    assert "The result: Mostly. │ area ≤ n² + 1" in text and "area = nn" in text and "the quantity" not in text
    assert joined_by in text and ("Recalculation (2 cases)" in text) == recomputes


def test_the_provers_bookkeeping_stays_off_the_route():
    claim = Claim(
        "demo.pick", chain=[r"\sum_{i=1}^{n} \sum_{j=1}^{n} \mathbb{I}(i = j) a_i / x = \sum_{i=1}^{n} a_i / x"]
    )
    assert "sum-of-indicator" in verify(claim).steps[0].lemmas
    route, _, checks = text_of(claim).partition("How it was checked")
    assert "indicator" not in route + checks and all(fact in checks and fact not in route for fact in ("x ≠ 0", "ℕ"))


def test_an_assumption_that_narrows_a_line_stays_on_it():
    route = text_of(Claim("demo.series", chain=[r"\sum_{k=0}^{\infty} r^k = \frac{1}{1 - r}"])).partition("How it")[0]
    assert "Assuming |r| < 1" in route


@pytest.mark.parametrize("found", [4, 5])
def test_evidence_is_folded_unless_a_witness_disagrees(found):
    claim = Claim("demo.four")
    claim.fact(en="Four.", expected=4).by_enumeration(en="Count them.")(lambda: found)
    is_folded = re.search("<details>.*Count them.*</details>", html(lesson(claim, verify(claim), "en")), re.DOTALL)
    assert bool(is_folded) == (found == 4)


def test_an_exact_value_stands_beside_its_decimal():
    claim, shares = Claim("demo.shares"), (Fraction(7, 23), Fraction(4, 9))
    expected, wrong = {"=": shares, "≈": printed("0.304", "0.444")}, slip({"≈": printed("0.350", "0.444")})
    claim.fact(en="Two.", expected=expected, slips=[wrong]).by_enumeration(lambda: {"=": shares, "≈": shares})
    text = text_of(claim)
    assert "value: 7/23 ≈ 0.304; 4/9 ≈ 0.444" in text and "gives: 0.350; 0.444" in text and "≈:" not in text


def test_a_mistake_names_its_source_and_place_and_links_to_its_entry(square):
    listed = pages_round(square)["mistakes"]
    assert re.search(r"#mistake-1\)\s+- \*\*The book, equation \(3\.3\)\*\*: A plus", listed)
    assert re.search(r"#mistake-2\)\s+- \*\*Study note A 2\.2\.3\*\*: A cube", listed)
    assert "- **A public solution**: A root" in listed
    assert re.search(r'id="mistake-2".*A cube', html(page_of(square)), re.DOTALL)


def test_the_foot_of_a_lesson_leads_on_across_chapters(square, tmp_path):
    later = Claim("ch04.later", en="Later", chain=["1 + 1 = 2"])
    publish.publish_site([(Entry(later), verify(later)), square], tmp_path, "md", ["en"])
    feet = [(tmp_path / "en" / f"{name}.md").read_text("utf-8").splitlines()[-1] for name in ("ch03.square", later.id)]
    assert feet == [
        "[Index](README.md) · [Next: Later](ch04.later.md)",
        "[Previous: A square is not negative](ch03.square.md) · [Index](README.md)",
    ]


FIRST_VERSION = {
    "id": "ch02.mcnemar",
    "language": "en",
    "origin": "",
    "title": "McNemar's test",
    "verdict": "tested",
    "section": "2.4.3",
    "equations": "2.33",
    "errata": [["official", "Page 41 stated a mean.", "That statement was removed."]],
    "figures": 1,
    "fingerprint": "961145b8e9353c9f3a3b",
}


def test_a_manifest_of_the_first_version_opens_whole(square, tmp_path):
    (tmp_path / "en").mkdir()
    (tmp_path / "en/ch02.mcnemar.md").write_text("# McNemar's test")
    (tmp_path / MANIFEST).write_text(json.dumps({"files": {}, "lessons": {"md": [FIRST_VERSION]}}))
    for _ in range(2):  # the second run reads what the first has stored
        publish.publish_site([square], tmp_path, "md", ["en"])
        texts = {path.stem: path.read_text("utf-8") for path in (tmp_path / "en").glob("*.md")}
        assert "| 2.4.3 | [McNemar's test](ch02.mcnemar.md) | 2.33 |" in texts["README"]
        assert "| (2.33) | [McNemar's test](ch02.mcnemar.md) |" in texts["equations"]
        assert "(ch02.mcnemar.md)\n\n- **The book**: Page 41 stated a mean." in texts["mistakes"]
    assert FIRST_VERSION.items() <= json.loads((tmp_path / MANIFEST).read_text("utf-8"))["lessons"]["md"][0].items()


def sheets(path):
    return len(re.findall(rb"/Type\s*/Page\b", path.read_bytes()))


def test_three_short_claims_make_a_short_handout(verified, tmp_path, pdf_extra):
    (path,) = publish.publish_pdf(verified, tmp_path, ["en"], ["course"])
    assert sheets(path) in (2, 3)


def test_a_booklet_links_to_lines_and_mistakes(square, tmp_path, pdf_extra):
    copies = [(square[0], replace(square[1], id=f"ch03.square-{n}")) for n in range(7)]
    (path,) = publish.publish_pdf(copies, tmp_path, ["en"], ["ch03"])  # Typst refuses a link to no label
    assert sheets(path) > 7


def test_the_terminal_gives_each_row_of_a_passage_a_line():
    rows = r"\begin{aligned} \max_x \quad & x \\ \text{s.t.} \quad & a \le b \\ & "
    rows += r"\begin{pmatrix} x \\ 1 \end{pmatrix} \ge 0"
    claim = Claim("test.rows", chain=["x + x = 2x"], opening=[definition(rows + r" \end{aligned} \tag{6.11}")])
    lines = [" ".join(line.split()) for line in lesson_text(claim, verify(claim)).split("\n")]
    first = lines.index("maxₓ x")
    assert lines[first + 1 : first + 3] == ["s.t. a ≤ b", "[x; 1] ≥ 0 (6.11)"]
