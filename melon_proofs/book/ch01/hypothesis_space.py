"""How many hypotheses there are."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement, product

import numpy as np

from melon_proofs.book.ch01.concepts import (
    attributes_in,
    attributes_of_sizes,
    concept,
    conjunctions,
    covers,
    hypothesis_space,
    instances,
    melons,
    written,
)
from melon_proofs.claims import Case, Claim, Source, derived, erratum, slip, step, sweep
from melon_proofs.claims.authoring.statements import Slip
from melon_proofs.numeric.arrays.enumeration import subsets_in_chunks


def distinct_concepts(*sizes: int) -> Case:
    attributes = attributes_of_sizes(sizes)
    space = hypothesis_space(attributes)
    meanings = {concept(hypothesis, attributes) for hypothesis in space}
    return Case(len(meanings), visited=len(space), n=sizes)


count = Claim(
    "ch01.hypothesis-count",
    en="The size of the hypothesis space",
    zh="假设空间的大小",
    question=(
        "A hypothesis says which melons are good by fixing some attributes, as in “green, any root, a dull sound”. "
        "There are $d$ attributes, and attribute $j$ has $n_j$ values. How many hypotheses are there?",
        "一个假设通过限定某些属性来说明什么是好瓜，比如“色泽青绿、根蒂任意、敲声沉闷”。"
        "设有 $d$ 个属性，第 $j$ 个属性有 $n_j$ 种取值，一共有多少个假设？",
    ),
    says=(
        "First choose which attributes to fix: $s(j)$ is 1 if attribute $j$ is fixed, and 0 if it is a wildcard. A "
        "fixed attribute can be filled in $n_j$ ways, a wildcard in one. The extra 1 is the empty concept, which "
        "says that no melon is good.",
        "先选定要限定哪些属性：属性 $j$ 被限定时 $s(j)$ 为 1，用通配符时为 0。"
        "被限定的属性有 $n_j$ 种填法，通配符只有一种。另加的 1 是空概念，即“根本没有好瓜”。",
    ),
    source=Source(section="1.3", notes="A 1.2; B exercise 1.2"),
    keywords=[
        ("hypothesis space", "假设空间"),
        ("wildcard", "通配符"),
        ("empty concept", "空概念"),
        ("conjunction", "合取式"),
    ],
    given=[r"n_j \in \mathbb{N}", r"n_j \ge 2"],
    chain=[
        r"\sum_{s \in \{0,1\}^{d}} \prod_{j=1}^{d} n_j^{s(j)} + 1",
        step(
            r"= \prod_{j=1}^{d} \sum_{b=0}^{1} n_j^b + 1",
            en="Each attribute chooses for itself. Multiplying out these brackets gives one term for each $s$.",
            zh="各属性的选择互不影响。把这些括号乘开，每个 $s$ 恰好对应一项。",
        ),
        derived(en="Each attribute has its $n_j$ values and the wildcard.", zh="每个属性有 $n_j$ 种取值，外加通配符。"),
    ],
    slips=[
        slip(r"\prod_{j=1}^{d} n_j + 1", en="The wildcard is forgotten.", zh="忘了通配符。"),
        slip(r"\prod_{j=1}^{d} (n_j + 1)", en="The empty concept is forgotten.", zh="忘了空概念。"),
    ],
    numbers={"n": [2, 3, 2]},
)
count.concludes(count)


@count.by_enumeration(
    en="List the hypotheses, and count the distinct sets of instances that they call good.",
    zh="列出所有假设，数一数它们判为好瓜的示例集合有多少种。",
    d=sweep(range(1, 4), deep=range(1, 5), most=4),
)
def listed_hypotheses(d: int) -> Iterator[Case]:
    return (distinct_concepts(*sizes) for sizes in product((2, 3, 4), repeat=d))


def instance_of_count(sizes: tuple[int, ...], *, en: str, zh: str, slips: Sequence[Slip] = ()) -> None:
    brackets = " ".join(f"({size}+1)" for size in sizes)
    formula = count.formula(
        en=en,
        zh=zh,
        inherit=False,
        chain=[brackets + " + 1", derived(en="Multiply out.", zh="算出结果。")],
        slips=slips,
    )

    @formula.by_enumeration(en="List them.", zh="逐一列出。")
    def listed() -> Case:
        return distinct_concepts(*sizes)


instance_of_count(
    (2, 3, 2), en="Note A's attributes have 2, 3 and 2 values.", zh="笔记 A 的三个属性各有 2、3、2 种取值。"
)
instance_of_count(
    (2, 3, 3),
    en="Table 1.1 shows 2, 3 and 3 values. Note B's 48 leaves out the empty concept.",
    zh="表 1.1 中三个属性各有 2、3、3 种取值。笔记 B 的 48 未计入空概念。",
)
instance_of_count(
    (3, 3, 3),
    en="The book's corrected figure has 3 values for each.",
    zh="原书更正后的数字按每个属性 3 种取值计算。",
    slips=[
        slip(
            "37",
            en="That is the count for 2, 3 and 2 values.",
            zh="这是三个属性各有 2、3、2 种取值时的个数。",
            erratum=erratum(
                "official",
                at=("Section 1.3", "1.3 节"),
                printed=("Early printings count 37 hypotheses.", "早期印次给出的假设个数是 37。"),
                correct=("The author corrected it to 65.", "作者已更正为 65。"),
            ),
        )
    ],
)


@count.table(
    en="Two attributes with two values each",
    zh="两个属性，各有两种取值",
    columns=[("hypothesis", "假设"), ("instances that it calls good", "判为好瓜的示例")],
)
def two_by_two() -> list[tuple[str, str]]:
    attributes = ["AB", "12"]
    return [
        (written(hypothesis), " ".join(sorted(map("".join, concept(hypothesis, attributes)))) or "—")
        for hypothesis in hypothesis_space(attributes)
    ]


covering = Claim(
    "ch01.generalisations",
    en="The hypotheses that cover an instance",
    zh="覆盖一个示例的假设",
    question=(
        "One melon, described by $d$ attributes, is known to be good. How many conjunctions agree that it is?",
        "已知一个由 $d$ 个属性描述的西瓜是好瓜，有多少个合取式与之相符？",
    ),
    says=(
        "At each attribute a conjunction has two choices: the melon's own value, or the wildcard.",
        "在每个属性上，合取式都有两种选择：这个瓜自己的取值，或者通配符。",
    ),
    source=Source(section="1.3", notes="A 1.2; B 1.3"),
    keywords=[("wildcard", "通配符"), ("conjunction", "合取式"), ("covering", "覆盖")],
    given=[r"d \in \mathbb{N}", r"d \ge 1"],
    chain=[r"\prod_{j=1}^{d} 2", step(r"= 2^d", en="There are $d$ factors.", zh="共有 $d$ 个因子。")],
    slips=[
        slip(
            r"2^d - 1",
            en="The conjunction of wildcards alone is left out. Only a bad melon can remove it.",
            zh="漏掉了全是通配符的合取式。只有反例才能排除它。",
        )
    ],
    numbers={"d": 3},
)
covering.concludes(covering)


@covering.by_enumeration(
    en="For each instance, filter the whole space.",
    zh="对每个示例，筛选整个假设空间。",
    d=sweep(range(1, 5), deep=range(1, 7), most=6),
)
def filtered_by_one(d: int) -> Iterator[Case]:
    attributes = attributes_of_sizes([2] * (d - 1) + [3])
    space = hypothesis_space(attributes)
    for melon in instances(attributes):
        yield Case(sum(covers(hypothesis, melon) for hypothesis in space), visited=len(space))


shared = covering.formula(
    en="Two good melons agree on $a$ attributes. There both choices remain; elsewhere only the wildcard fits both.",
    zh="两个好瓜在 $a$ 个属性上取值相同。这些属性上仍有两种选择，其余属性上只有通配符能同时符合两者。",
    given=[r"a \in \mathbb{N}", r"a \le d"],
    chain=[r"2^a \cdot 1^{d-a}", step(r"= 2^a", en="A power of 1 is 1.", zh="1 的任何次幂都是 1。")],
    numbers={"d": 3, "a": 2},
)


@shared.by_enumeration(
    en="For each pair of instances, filter the whole space.",
    zh="对每一对示例，筛选整个假设空间。",
    d=sweep(range(1, 4), deep=range(1, 6), most=5),
)
def filtered_by_two(d: int) -> Iterator[Case]:
    attributes = attributes_of_sizes([2] * (d - 1) + [3])
    space = hypothesis_space(attributes)
    for one, other in combinations_with_replacement(instances(attributes), 2):
        both = sum(covers(hypothesis, one) and covers(hypothesis, other) for hypothesis in space)
        yield Case(both, visited=len(space), a=sum(x == y for x, y in zip(one, other, strict=True)))


dnf = Claim(
    "ch01.dnf-count",
    en="Unions of conjunctions",
    zh="合取式的析取",
    question=(
        "The attributes of table 1.1 make 18 melons and 48 conjunctions. Let a hypothesis join up to $k$ of the "
        "conjunctions with “or”. How many hypotheses are there now?",
        "表 1.1 的属性可组成 18 种西瓜和 48 个合取式。若允许用“或”连接至多 $k$ 个合取式，会有多少个假设？",
    ),
    says=(
        "Count formulas first, and call their number $N_k$. For each $i$ up to $k$, choose $i$ of the 48 conjunctions.",
        "先数公式的个数 $N_k$：对不超过 $k$ 的每个 $i$，从 48 个合取式中选出 $i$ 个。",
    ),
    source=Source(section="1.3", exercise="1.2", notes="B exercise 1.2"),
    keywords=[("disjunctive normal form", "析合范式"), "DNF", ("hypothesis space", "假设空间")],
    given=[r"k \in \mathbb{N}", r"1 \le k \le 48"],
    quantity="N_k",
    chain=[r"\sum_{i=1}^{k} \binom{48}{i}"],
    slips=[
        slip(
            r"2^k",
            en="This counts the subsets of $k$ conjunctions already chosen, and not the ways to choose them.",
            zh="这是已选定的 $k$ 个合取式的子集数，而不是选法的种数。",
            erratum=erratum(
                "notes",
                at=("B exercise 1.2", "B 习题 1.2"),
                printed=("Note B answers exercise 1.2 with $2^k$.", "笔记 B 对习题 1.2 的回答是 $2^k$。"),
                correct=(
                    r"There are $\sum_{i=1}^{k} \binom{48}{i}$ formulas. Many mean the same: they express at most "
                    r"$2^{18} - 1$ concepts.",
                    r"公式共有 $\sum_{i=1}^{k} \binom{48}{i}$ 个；其中许多含义相同，至多表示 $2^{18} - 1$ 个概念。",
                ),
            ),
        )
    ],
    numbers={"k": 2},
)
dnf.concludes(dnf)


def count_formulas(k: int) -> int:
    terms = conjunctions(attributes_in(melons()))
    return sum(1 for size in range(1, k + 1) for _ in combinations(terms, size))


@dnf.by_enumeration(en="List the formulas.", zh="列出所有公式。", k=sweep(range(1, 5), deep=range(1, 7), most=6))
def listed_formulas(k: int) -> Case:
    formulas = count_formulas(k)
    return Case(formulas, visited=formulas)


every_subset = dnf.formula(
    en="With no limit on $k$, each non-empty subset of the $n$ conjunctions is a formula. Here $n = 48$.",
    zh="若不限制 $k$，$n$ 个合取式的每个非空子集都是一个公式。这里 $n = 48$。",
    inherit=False,
    given=[r"n \in \mathbb{N}", r"n \ge 1"],
    chain=[
        r"\sum_{i=1}^{n} \binom{n}{i}",
        step(
            r"= 2^n - 1",
            en="Each conjunction is in or out, but not all are out.",
            zh="每个合取式可取可不取，但不能都不取。",
        ),
    ],
    numbers={"n": 48},
)


@every_subset.by_enumeration(
    en="List the non-empty subsets.", zh="列出所有非空子集。", n=sweep(range(1, 13), deep=range(1, 21), most=22)
)
def listed_subsets(n: int) -> Case:
    subsets = sum(int(chunk.any(axis=1).sum()) for chunk in subsets_in_chunks(n))
    return Case(subsets, visited=subsets)


meanings = dnf.fact(
    en="Far fewer of them differ in meaning. For $k$ from 1 to 9 they express these numbers of concepts. The last is "
    "$2^{18} - 1$: every non-empty set of melons.",
    zh="含义不同的公式要少得多。$k$ 从 1 到 9 时，能表示的概念数如下。最后一个是 $2^{18} - 1$，即西瓜的所有非空集合。",
    expected=(48, 897, 8385, 41742, 115821, 201303, 248853, 260787, 262143),
)


@cache
def concepts_within_reach() -> tuple[int, ...]:
    """For k = 1, 2, ... until nothing new appears. A concept is a number with a bit for each melon that it holds."""
    attributes = attributes_in(melons())
    all_melons = instances(attributes)
    terms = [
        sum(covers(term, melon) << bit for bit, melon in enumerate(all_melons)) for term in conjunctions(attributes)
    ]
    reached, counts = np.zeros(2 ** len(all_melons), dtype=bool), []
    newest = np.array(terms)
    while len(newest):
        reached[newest] = True
        counts.append(int(reached.sum()))
        unions = np.zeros_like(reached)
        for term in terms:
            unions[newest | term] = True
        newest = np.flatnonzero(unions & ~reached)
    return tuple(counts)


@meanings.by_enumeration(
    en="Add one conjunction at a time to every concept found so far.", zh="对已得到的每个概念，每次再并上一个合取式。"
)
def breadth_first() -> Case:
    counts = concepts_within_reach()
    return Case(counts, visited=counts[-1])


@dnf.table(
    en="Formulas and their meanings", zh="公式与概念", columns=["$k$", ("formulas", "公式数"), ("concepts", "概念数")]
)
def formulas_and_concepts() -> list[tuple[int, int, int]]:
    return [(k, count_formulas(k), concepts_within_reach()[k - 1]) for k in range(1, 5)]
