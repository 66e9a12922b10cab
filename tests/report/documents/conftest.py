from importlib.util import find_spec

import pytest

from melon_proofs.book.loader import find
from melon_proofs.book.running import verify_each
from melon_proofs.judge import Options
from melon_proofs.report.documents import page as model
from melon_proofs.results import Verdict


@pytest.fixture
def pdf_extra():
    if not find_spec("typst"):
        pytest.skip("the pdf extra is not installed")


@pytest.fixture
def page_saying():
    """A page with the given text in every place that holds text."""

    def build(text):
        parts = (text,)
        badge = model.Badge(Verdict.PROVED, "proved")
        blocks = (
            model.Heading(2, parts),
            model.Paragraph(parts),
            model.Paragraph((model.Strong(text), " ", model.Code(text), " ", model.Link(text, "lesson"))),
            model.Bullets((parts,)),
            model.Table((parts,), ((parts,), ((model.Code(text),),))),
            model.Item("(1)", parts, badge, (model.Command(text),)),
        )
        return model.Page("lesson", "en", parts, blocks)

    return build


COURSE = r"""
from fractions import Fraction
from itertools import product

import numpy as np

from melon_proofs.claims import Case, Claim, Draws, Source, erratum, slip, step, sweep

miss = Claim(
    "demo.miss",
    en="Left out of $m$ draws",
    zh="不被采到的概率",
    question=("How often is a sample missed?", "一个样本有多大概率不被采到？"),
    source=Source(section="2.2.3", equations="2.1"),
    errata=[erratum("caveat", printed=("Always 37%.", "总是 37%。"), correct=("In the limit.", "只在极限下。"))],
    given=[r"m \in \mathbb{N}", r"m \ge 2"],
    chain=[
        r"\frac{(m-1)^m}{m^m}",
        step(r"= \left(\frac{m-1}{m}\right)^m", en="Draw by draw.", zh="逐次相除。"),
        step(r"= \left(1 - \frac{1}{m}\right)^m", en="Split the fraction.", zh="拆开分式。"),
    ],
    slips=[slip(r"\left(1 - \frac{1}{m}\right)^{m-1}", en="One draw too few.", zh="少抽了一次。")],
    numbers={"m": 3},
)


@miss.by_enumeration(en="List every resample.", zh="列出所有结果。", m=range(2, 5))
def listed(m):
    missed = sum(0 not in resample for resample in product(range(m), repeat=m))
    return Case(Fraction(missed, m**m), visited=m**m)


@miss.by_simulation(en="Draw resamples.", zh="随机采样。", m=sweep([3, 10], most=100))
def drawn(m, rng):
    return Draws((rng.integers(m, size=(5000, m)) != 0).all(axis=1))


@miss.table(en="Two samples", zh="两个样本", columns=[("resample", "结果")])
def two_samples():
    return [(resample,) for resample in product((1, 2), repeat=2)]


@miss.figure(en="The curve", zh="曲线")
def curve(canvas):
    canvas.axes.plot(np.arange(2, 20), canvas.evaluate(m=np.arange(2, 20)))
    canvas.axes.set_ylabel(canvas.say("chance", "概率"))


order = Claim("demo.order", en="Sorting", zh="排序")
twice = order.fact(en="Sorting twice changes nothing.", zh="再排一次不变。", always=lambda same: same)


@twice.by_enumeration(en="Short lists.", zh="短列表。", n=range(1, 4))
def short_lists(n):
    for items in product(range(2), repeat=n):
        yield Case(same=sorted(sorted(items)) == sorted(items))


wrong = Claim("demo.wrong", en="A square", zh="平方", chain=["(x+1)^2", step("= x^2 + 1", en="Expand.", zh="展开。")])
"""


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    """A teacher's file: a claim with every part of a lesson, one that is only tested, and one that is false."""
    path = tmp_path_factory.mktemp("course") / "course.py"
    path.write_text(COURSE, "utf-8")
    return path


@pytest.fixture(scope="session")
def verified(course):
    entries = find([str(course)])
    return list(zip(entries, verify_each(entries, Options(), jobs=1), strict=True))
