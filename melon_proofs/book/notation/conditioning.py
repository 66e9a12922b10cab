"""Conditional probability, independence and conditional independence."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations_with_replacement, product

from melon_proofs.book.notation.probability import is_independent
from melon_proofs.claims import Case, Claim, Source, slip, step

Ticket = tuple[int, int, int]  # a value each of X, Y and Z
Urn = tuple[Ticket, ...]


def share_of_ones(urn: Urn, y: int | None = None, z: int | None = None) -> Fraction | None:
    """Of the tickets with that Y and that Z, the share whose X is 1."""
    kept = [x for x, its_y, its_z in urn if y in (None, its_y) and z in (None, its_z)]
    return Fraction(sum(kept), len(kept)) if kept else None


def is_independent_given_z(urn: Urn) -> bool:
    layers = ([(x, y) for x, y, z in urn if z == layer] for layer in (0, 1))
    return all(is_independent(layer) for layer in layers if layer)


conditional = Claim(
    "notation.conditional-independence",
    en="Conditional independence",
    zh="条件独立",
    question=(
        r"$X \perp Y$ says that $Y$ tells nothing about $X$. What does $X \perp Y \mid Z$ say, and does either follow "
        "from the other?",
        r"$X \perp Y$ 是说 $Y$ 不含关于 $X$ 的信息。那么 $X \perp Y \mid Z$ 是什么意思？二者能否互相推出？",
    ),
    says=(
        "It says that once $Z$ is known, the chance of a pair of values is a product. Then $Y$ tells nothing more.",
        "它是说，已知 $Z$ 时，一对取值的概率等于两个概率之积。这时再知道 $Y$，也不会带来更多信息。",
    ),
    source=Source(notes="A, table of symbols; B 1.2"),
    keywords=[
        ("conditional independence", "条件独立"),
        ("conditional probability", "条件概率"),
        ("independence", "独立"),
        ("independent and identically distributed", "独立同分布"),
    ],
    given=[r"X \perp Y \mid Z"],
    chain=[
        r"p(x \mid y, z)",
        step(
            r"= \frac{p(x, y \mid z)}{p(y \mid z)}",
            en="To condition on $y$, keep the outcomes that have it, and divide by their chance.",
            zh="以 $y$ 为条件，就是只保留出现 $y$ 的结果，再除以它们的概率。",
        ),
        step(
            r"= \frac{p(x \mid z) p(y \mid z)}{p(y \mid z)}",
            en="This is the definition of conditional independence.",
            zh="这是条件独立的定义。",
        ),
        step(r"= p(x \mid z)", en="Cancel.", zh="约分。"),
    ],
    slips=[
        slip("p(x)", en="The condition $Z$ is dropped as well.", zh="把条件 $Z$ 也一起去掉了。"),
    ],
)
conditional.concludes(conditional)
conditional.formula(
    en="Plain independence is the same with no $Z$. Samples are i.i.d. if they are independent and share one $p$.",
    zh="去掉 $Z$ 就是通常的独立。若各样本相互独立，又服从同一个 $p$，就称为独立同分布。",
    inherit=False,
    given=[r"X \perp Y"],
    chain=[
        r"p(x \mid y)",
        step(r"= \frac{p(x, y)}{p(y)}", en="This defines a conditional probability.", zh="这是条件概率的定义。"),
        step("= p(x)", en="The joint chance is $p(x) p(y)$. Cancel.", zh="联合概率等于 $p(x) p(y)$，约分即得。"),
    ],
)
conditional.formula(
    en="Independent or not, a conditional distribution is a distribution.",
    zh="无论是否独立，条件分布本身都是一个分布。",
    inherit=False,
    chain=[
        r"\sum_x p(x \mid y)",
        step(r"= \frac{\sum_x p(x, y)}{p(y)}", en="Every term has the same denominator.", zh="各项的分母相同。"),
        step("= 1", en="Summing over $x$ leaves the chance of $y$.", zh="对 $x$ 求和，得到的正是 $y$ 的概率。"),
    ],
    slips=[
        slip(r"\sum_y p(x \mid y) = 1", en="The sum runs over the condition.", zh="对条件求了和。"),
    ],
)
tells_nothing = conditional.fact(
    en="Counting bears it out. Fill an urn with tickets $(X, Y, Z)$. They are conditionally independent exactly when, "
    "for each $Z$, looking only at the tickets with one $Y$ leaves the share of $X = 1$ as it was.",
    zh="计数可以印证这一点。往罐子里放入写有 $(X, Y, Z)$ 的签。条件独立当且仅当：对每个 $Z$，"
    "只看 $Y$ 取某个值的签，$X = 1$ 的比例保持不变。",
    always=lambda conditionally_independent, shares_unchanged: conditionally_independent == shares_unchanged,
)
common_cause = conditional.fact(
    en="Variables can be independent given $Z$ and dependent without it, as when both are copies of $Z$.",
    zh="给定 $Z$ 时独立的两个变量，不给定时可能不独立，比如二者都等于 $Z$。",
    sometimes=lambda conditionally_independent, independent: conditionally_independent and not independent,
    slips=[
        slip(
            lambda conditionally_independent, independent: independent or not conditionally_independent,
            en="Conditional independence is taken to imply independence.",
            zh="以为条件独立就意味着独立。",
        )
    ],
)
common_effect = conditional.fact(
    en="Independent variables can be dependent given $Z$, as when $Z$ says whether two coins agree.",
    zh="相互独立的两个变量，给定 $Z$ 后可能不再独立，比如 $Z$ 表示两枚硬币的结果是否相同。",
    sometimes=lambda conditionally_independent, independent: independent and not conditionally_independent,
    slips=[
        slip(
            lambda conditionally_independent, independent: conditionally_independent or not independent,
            en="Independence is taken to survive any condition.",
            zh="以为独立的变量在任何条件下都仍然独立。",
        )
    ],
)


@tells_nothing.by_enumeration(en="Count in every small urn.", zh="在每个小罐子里计数。")
@common_cause.by_enumeration(en="Look for such an urn.", zh="寻找这样的罐子。")
@common_effect.by_enumeration(en="Look for the opposite.", zh="寻找相反的情形。")
def small_urns(deep: bool) -> Iterator[Case]:
    tickets = [(x, y, z) for x, y, z in product((0, 1), repeat=3)]
    for size in range(2, 8 if deep else 5):
        for urn in combinations_with_replacement(tickets, size):
            yield Case(
                urn=urn,
                independent=is_independent([(x, y) for x, y, _ in urn]),
                conditionally_independent=is_independent_given_z(urn),
                shares_unchanged=all(share_of_ones(urn, y, z) == share_of_ones(urn, z=z) for _, y, z in urn),
            )


@conditional.table(
    en="Two fair coins, with $Z = 1$ if they agree. Alone, $Y$ tells nothing of $X$. With $Z$ it tells all.",
    zh="两枚均匀硬币，结果相同时 $Z = 1$。单看 $Y$，对 $X$ 一无所知；再加上 $Z$，$X$ 就完全确定了。",
    columns=["$y$", "$z$", r"$P(X = 1 \mid y)$", r"$P(X = 1 \mid z)$", r"$P(X = 1 \mid y, z)$"],
)
def two_coins() -> Iterator[tuple[object, ...]]:
    urn = tuple((x, y, int(x == y)) for x, y in product((0, 1), repeat=2))
    for y, z in product((0, 1), repeat=2):
        yield y, z, share_of_ones(urn, y=y), share_of_ones(urn, z=z), share_of_ones(urn, y, z)
