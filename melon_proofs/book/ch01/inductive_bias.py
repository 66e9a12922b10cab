"""Inductive bias: what chooses among the hypotheses that fit."""

from collections.abc import Iterator

from melon_proofs.book.ch01.concepts import (
    Hypothesis,
    all_written,
    attributes_in,
    covers,
    in_words,
    instances,
    melon_space,
    melons,
    version_space,
)
from melon_proofs.claims import Case, Claim, Source, Words, slip

NEW_MELON = ("青绿", "蜷缩", "沉闷")
bias = Claim(
    "ch01.inductive-bias",
    en="Data alone cannot choose",
    zh="单凭数据无法作出选择",
    question=(
        "Three hypotheses fit table 1.1. Does it matter which one the learner takes?",
        "有三个假设与表 1.1 一致。学习器选哪一个，有区别吗？",
    ),
    source=Source(section="1.4", notes="A 1.3; B 1.4"),
    keywords=[("inductive bias", "归纳偏好"), ("Occam's razor", "奥卡姆剃刀"), ("version space", "版本空间")],
)
disagree = bias.fact(
    en="None of them makes a training error. Yet of a new melon that is green, curly and dull (青绿, 蜷缩, 沉闷), one "
    "says good and two say bad. Whatever settles it is a preference from outside the data: an inductive bias.",
    zh="三者都没有训练错误。但对（青绿，蜷缩，沉闷）这个新瓜，一个说是好瓜，两个说是坏瓜。"
    "要作出决定，只能靠数据之外的偏好，这就是归纳偏好。",
    expected={"+": {"(*, 蜷缩, *)"}, "−": {"(*, *, 浊响)", "(*, 蜷缩, 浊响)"}},
)
bias.concludes(disagree)
disputed = bias.fact(
    en="They disagree on 8 of the 18 possible melons.",
    zh="在 18 种可能的西瓜中，它们对 8 种意见不一。",
    expected=8,
    slips=[
        slip(0, en="Hypotheses that fit the data are taken to agree everywhere.", zh="以为与数据一致的假设处处都一致。")
    ],
)


def survivors() -> list[Hypothesis]:
    return sorted(version_space(melon_space(), melons()))


@disagree.by_enumeration(en="Ask each of them about the new melon.", zh="让每个假设判断这个新瓜。")
def asked_about_one() -> Case:
    good = {hypothesis for hypothesis in survivors() if covers(hypothesis, NEW_MELON)}
    answers = {"+": all_written(good), "−": all_written(set(survivors()) - good)}
    return Case(answers, visited=len(survivors()))


def disputed_melons() -> list[tuple[str, ...]]:
    return [melon for melon in instances(attributes_in(melons())) if len({covers(h, melon) for h in survivors()}) > 1]


@disputed.by_enumeration(en="Ask each of them about every melon.", zh="让每个假设判断每一种西瓜。")
def asked_about_all() -> Case:
    return Case(len(disputed_melons()), visited=len(instances(attributes_in(melons()))))


@bias.table(
    en="The melons in dispute",
    zh="有分歧的西瓜",
    columns=[("melon", "西瓜"), ("called good by", "判为好瓜的假设"), ("called bad by", "判为坏瓜的假设")],
)
def disputes() -> Iterator[tuple[Words, ...]]:
    for melon in disputed_melons():
        sides = [in_words(*(h for h in survivors() if covers(h, melon) == good)) for good in (True, False)]
        yield in_words(melon), *sides
