import re
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from melon_proofs.book.running import verify_each
from melon_proofs.claims import Case, Claim
from melon_proofs.claims.outcomes import Line, Worked
from melon_proofs.claims.verification import verify
from melon_proofs.cli import app
from melon_proofs.judge import Options
from melon_proofs.report.documents.checks import merged
from melon_proofs.report.documents.explain import lesson_text
from melon_proofs.report.documents.lesson import lesson
from melon_proofs.report.documents.markdown import markdown
from melon_proofs.report.documents.statements import conclusion
from melon_proofs.report.documents.summary import summarise
from melon_proofs.report.documents.voice import Voice


def written(pair, language="en"):
    entry, result = pair
    return markdown(lesson(entry.claim, result, language))


def explain(*arguments):
    return CliRunner().invoke(app, ["explain", *map(str, arguments)], env={"COLUMNS": "120"})


def test_a_lesson_has_every_part_in_order(verified):
    parts = [
        "How often is a sample missed?",
        r"m \ge 2",
        "Draw by draw.",
        r"= \left(\frac{m-1}{m}\right)^m",
        "(2, 1)",
        r"\frac{8}{27}",
        "figures/demo.miss-1.svg",
        "One draw too few.",
        "Counterexample",
        "not an acknowledged error",
        "287 cases",
        "10,000 draws",
        "melon verify",
        "section 2.2.3, equation 2.1",
    ]
    assert re.search(".*".join(map(re.escape, parts)), written(verified[0]), re.DOTALL)


def test_a_chinese_lesson_has_no_english(verified):
    for pair in verified:
        text = re.sub(r"```.*?```|`[^`]*`|\]\([^)]*\)|<a id=.*?>", "", written(pair, "zh"), flags=re.DOTALL)
        assert set(re.findall("[A-Za-z]{3,}", text)) <= {"Hoeffding", "Bernstein"}


def test_a_tested_statement_says_just_what_was_tested(verified):
    assert "**What was tested**: Enumeration (14 cases). Other cases were not checked." in written(verified[1])


def test_a_refuted_claim_is_shown_as_refuted(verified):
    text = written(verified[2])
    assert "✗ refuted" in text and "Counterexample" in text and "proved" not in text


@pytest.mark.parametrize(
    ("relations", "expected"),
    [
        (["=", "="], "a = c"),
        (["=", r"\le"], r"a \le c"),
        (["<", r"\le"], "a < c"),
        (["=", "=", r"\approx"], "a = c"),
        ([r"\le", r"\ge"], None),
        ([r"\ne", r"\ne"], None),
    ],
)
def test_the_conclusion_follows_from_the_lines(relations, expected):
    assert (
        conclusion([Line(relation, name) for relation, name in zip([None, *relations], "abcd", strict=False)])
        == expected
    )


def test_a_bound_on_a_quantity_in_words_keeps_its_sign():
    claim = Claim("demo.bound", given=["n > 0"], chain=[r"\le n"], slips=[r"\frac{n}{2}"])
    claim.by_enumeration(en="Count.", n=[2])(lambda n: Case(n))
    text = lesson_text(claim, verify(claim))
    assert "the quantity ≤ n\n" in text and "the quantity ≤ n/2\n" in text


def test_lines_of_one_value_are_told_together_however_it_is_written(verified):
    entry, result = verified[0]
    statement = replace(result.statements[0], worked=Worked({"m": "3"}, values=("0.8", r"\frac{4}{5}", "0.81")))
    text = lesson_text(entry.claim, replace(result, statements=(statement,)))
    assert "Up to step 1, each side is 4/5. Step 2 gives 0.81." in text


def test_a_side_that_opens_with_an_invisible_bracket_is_typeset():
    claim = Claim("demo.slope", chain=[r"\left. \frac{d}{dx} x^2 \right|_{x=1}", "= 2"])
    assert "```math\n\\left. \\frac{d}{dx} x^2 \\right|_{x=1} = 2\n" in markdown(lesson(claim, verify(claim), "en"))


def test_whole_numbers_are_assumed_once():
    assumed = [r"m, d \in \mathbb{N}^+", "x > 0", r"d, n_{i, j} \in \mathbb{N}^+", r"j \in \mathbb{Z}"]
    assert merged(assumed) == ["x > 0", r"d, m, n_{i, j} \in \mathbb{N}^+", r"j \in \mathbb{Z}"]


def test_only_a_long_list_of_long_decimals_is_cut_short():
    def shown(value):
        return Voice("en").values({"x": value})[0].latex

    assert shown(f"((-1.23456, 2, {', '.join(['0.123456'] * 9)}))") == r"x = (-1.23456, 2, \dots)"
    for value in ("(1.23456, 2.34567)", str(tuple(range(20))), r"\text{a}\colon " + "0.123456, " * 9):
        assert shown(value) == f"x = {value}"


def test_the_fingerprint_ignores_the_seed_and_sees_a_change(verified):
    entry, result = verified[0]
    (reseeded,) = verify_each([entry], Options(seed=5), jobs=1)
    reseeded = replace(reseeded, replay=result.replay)
    assert written((entry, reseeded)) != written(verified[0])
    assert summarise(entry, reseeded, "en") == summarise(entry, result, "en")
    without_slips = replace(result, statements=(replace(result.statements[0], slips=()),))
    assert summarise(entry, without_slips, "en") != summarise(entry, result, "en")


def test_the_terminal_lesson_has_readable_mathematics(verified):
    entry, result = verified[0]
    text = lesson_text(entry.claim, result, "zh", width=70)
    assert "拆开分式" in text and "8/27" in text and "\\" not in text


def test_explain_puts_the_readers_numbers_through(course):
    run = explain(f"{course}::demo.miss", "--at", "m=50")
    yours = run.stdout.partition("With your numbers")[2]
    assert run.exit_code == 0 and yours.count("0.364") >= 3 and "Draw resamples." in yours


@pytest.mark.parametrize("at", ["m", "m=", "q=3", "m=two words", "m=3,m=4"])
def test_explain_refuses_numbers_that_it_cannot_use(course, at):
    run = explain(f"{course}::demo.miss", "--at", at)
    assert (run.exit_code, run.stdout) == (2, "") and run.stderr.startswith("melon: ")


def test_explain_lists_several_matches_and_fails_on_a_false_claim(course):
    assert re.findall(r"::(\S+)", explain(course).stdout) == ["demo.miss", "demo.order", "demo.wrong"]
    assert explain(f"{course}::demo.wrong").exit_code == 1
