import pytest
from typer.testing import CliRunner

from melon_proofs.book import glossary, topics
from melon_proofs.book.loader import Entry, NotFound, find
from melon_proofs.claims import Claim, Words
from melon_proofs.cli import app


@pytest.fixture
def shelf(monkeypatch):
    claims = [
        Claim("ch05.theorem", en="A theorem on back-propagation", zh="误差逆传播的一个定理"),
        Claim("ch05.rule", en="The rule", keywords=["BP", ("backpropagation", "反向传播")]),
        Claim("ch07.steps", en="EM never loses", keywords=[("kernel trick", "核技巧")]),
    ]
    terms = (
        glossary.Term(Words("latent variable, hidden variable", "隐变量"), Words("Unseen.", "未观测。"), "ch07.steps"),
        glossary.Term(Words("label", "标记"), Words("The answer.", "答案。"), ""),
    )
    monkeypatch.setattr(topics, "catalogue", lambda: [Entry(claim) for claim in claims])
    monkeypatch.setattr(glossary, "topics", lambda: [glossary.Topic(Words("All"), terms)])


@pytest.mark.parametrize(
    ("wanted", "found"),
    [
        (["Backpropagation"], ["ch05.rule", "ch05.theorem"]),
        (["backprop"], ["ch05.theorem", "ch05.rule"]),
        (["反向传播"], ["ch05.rule"]),
        (["传播"], ["ch05.theorem", "ch05.rule"]),
        (["ＥＭ"], ["ch07.steps"]),
        (["kernels"], ["ch07.steps"]),
        (["hidden", "variable"], ["ch07.steps"]),
        (["隐变量", "bp"], ["ch07.steps", "ch05.rule"]),
        (["神经网络"], ["ch05.theorem", "ch05.rule"]),
    ],
)
def test_a_topic_is_found_in_keywords_titles_terms_and_chapters(shelf, wanted, found):
    assert [entry.claim.id for entry in topics.look_up(wanted)] == found


@pytest.mark.parametrize(
    ("wanted", "message"),
    [("标记", "glossary says: 答案"), ("orem", "id or topic"), ("?", "id or topic"), ("ch02.f2", "ch02.f1")],
)
def test_what_no_claim_teaches_gets_its_meaning_or_a_hint(shelf, wanted, message):
    with pytest.raises(NotFound, match=message):
        topics.look_up([wanted])


@pytest.mark.parametrize(
    "cited", ["(2.10)", "式(2.10)", "式（2.10）", "公式 2.10", "2.10式", "eq. 2.10", "Equation (2.10)"]
)
def test_an_equation_is_found_however_it_is_cited(cited):
    assert topics.look_up(cited.split()) == find([cited]) == find(["2.10"])


def test_a_question_in_chinese_is_answered_in_chinese_and_verify_takes_no_topic():
    assert "ch02.bootstrap-miss" in (listed := CliRunner().invoke(app, ["list", "自助法"]).stdout)
    assert topics.is_chinese(listed)
    assert topics.is_chinese(CliRunner().invoke(app, ["explain", "式（2.10）"]).stdout)
    assert CliRunner().invoke(app, ["verify", "自助法"]).exit_code == 2
