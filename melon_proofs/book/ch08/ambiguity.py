"""What diversity is worth to an average of regressors."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from melon_proofs.book.procedures.random_inputs import probability_table
from melon_proofs.claims import Case, Claim, Source, definition, slip, step

EACH = r"\sum_{i=1}^{T} w_i "
WEIGHTS = [r"w_i \ge 0", r"\sum_{i=1}^{T} w_i = 1"]
SPREAD = EACH + "h_i(x)^2 - H(x)^2"
AMBIGUITY = EACH + r"A(h_i \mid x)"
MEAN_ERROR = EACH + r"\sum_{k=1}^{m} p_k (f_k - h_{ik})^2"
ONE_INPUT = {"f": 3, "h": [1, 4], "w": [0.5, 0.5]}
AVERAGE: dict[str, Any] = {
    "en": "Average random regressors, and measure the squared error.",
    "zh": "对随机的回归器作加权平均，再计算平方误差。",
}

ambiguity = Claim(
    "ch08.ambiguity",
    en="The error-ambiguity decomposition",
    zh="误差-分歧分解",
    question=(
        "Regressors predict the real numbers $h_i$ where the truth is $f$. How much better is their weighted average "
        "$H$ than they are on average?",
        "真实值为 $f$，各回归器的预测是实数 $h_i$。它们的加权平均 $H$ 比个体的平均水平好多少？",
    ),
    opening=[
        definition(
            r"H(x) = \frac{1}{T} \sum_{i=1}^{T} h_i(x) \tag{8.22}",
            en="Simple averaging is the case of equal weights in the weighted average below.",
            zh="简单平均法是下面的加权平均法在权重相等时的特例。",
        )
    ],
    says=(
        "The ambiguity $A$ of a regressor is its squared distance from the ensemble, and $E$ is a squared error. Begin "
        "with the weighted mean of the ambiguities at one input.",
        "个体的分歧 $A$ 是它与集成的输出之差的平方，$E$ 则是平方误差。先在一个输入上求各分歧的加权平均。",
    ),
    source=Source(section="8.5.1"),
    keywords=[
        ("error-ambiguity decomposition", "误差-分歧分解"),
        ("diversity", "多样性"),
        ("weighted averaging", "加权平均法"),
    ],
    given=WEIGHTS,
    where=[r"H(x) = \sum_{j=1}^{T} w_j h_j(x) \tag{8.23}", r"A(h_i \mid x) = (h_i(x) - H(x))^2 \tag{8.27}"],
    chain=[
        AMBIGUITY,
        step(
            "= " + EACH + r"(h_i(x) - H(x))^2 \tag{8.28}",
            en=r"The book calls this $\bar{A}(h \mid x)$.",
            zh=r"书中把它记作 $\bar{A}(h \mid x)$。",
        ),
        step(
            "= " + EACH + "h_i(x)^2 - 2 H(x) " + EACH + r"h_i(x) + H(x)^2 \sum_{i=1}^{T} w_i",
            en="Multiply out, and sum term by term.",
            zh="把平方展开，逐项求和。",
        ),
        step("= " + SPREAD, en="The second sum is $H(x)$, and the third is 1.", zh="第二个和式是 $H(x)$，第三个是 1。"),
    ],
    slips=[slip(SPREAD, given=[r"w_i \ge 0"], en="The weights do not add up to 1.", zh="权重之和不为 1。")],
    numbers={"h": [1, 4], "w": [0.5, 0.5]},
)
ERRORS = [r"E(h_i \mid x) = (f(x) - h_i(x))^2", r"E(H \mid x) = (f(x) - H(x))^2"]
gain = ambiguity.formula(
    en="What the ensemble gains over its members' mean error comes to the same.",
    zh="再求个体误差的加权平均比集成的误差大多少，结果与上式相同。",
    where=[ERRORS[0] + r" \tag{8.29}", ERRORS[1] + r" \tag{8.30}"],
    chain=[
        EACH + r"E(h_i \mid x) - E(H \mid x)",
        step(
            "= f(x)^2 - 2 f(x) H(x) + " + EACH + "h_i(x)^2 - (f(x) - H(x))^2",
            en="Multiply out the first square. The weights add up to 1, and average the $h_i(x)$ to $H(x)$.",
            zh="展开第一个平方。权重之和为 1，且各 $h_i(x)$ 的加权平均是 $H(x)$。",
        ),
        step(
            "= " + SPREAD,
            en="Multiply out the second. Every term with the truth $f$ cancels.",
            zh="再展开第二个平方，含真实值 $f$ 的项全部抵消。",
        ),
        step("= " + AMBIGUITY + r" \tag{8.31}", en="Read the first chain backwards.", zh="把上一段推导倒过来用。"),
    ],
    slips=[
        slip(
            "-" + AMBIGUITY,
            en="The ambiguity is added to the error, like a variance.",
            zh="把分歧像方差那样加到了误差上。",
        )
    ],
    numbers=ONE_INPUT,
)
ambiguity.formula(
    en="That holds at every input. Weigh it by the density $p(x)$, and integrate.",
    zh="上式对每个输入都成立。两边乘以概率密度 $p(x)$，再积分。",
    given=[r"p(x) \ge 0"],
    where=ERRORS,
    chain=[
        EACH + r"\int A(h_i \mid x) p(x) \, dx",
        step(
            "= " + EACH + r"\int E(h_i \mid x) p(x) \, dx - \int E(H \mid x) p(x) \, dx \tag{8.32}",
            en="An integral may be taken term by term.",
            zh="积分可以逐项进行。",
        ),
    ],
)
decomposition = ambiguity.formula(
    en="Name the three integrals: a member's generalisation error, its ambiguity, and the ensemble's generalisation "
    "error. The more accurate and the more diverse the members, the better the ensemble.",
    zh="给这三个积分命名：个体的泛化误差、个体的分歧项、集成的泛化误差。可见个体越准确、多样性越大，集成就越好。",
    given=[r"p(x) \ge 0"],
    where=[
        *ERRORS,
        r"E_i = \int E(h_i \mid x) p(x) \, dx \tag{8.33}",
        r"A_i = \int A(h_i \mid x) p(x) \, dx \tag{8.34}",
        r"E = \int E(H \mid x) p(x) \, dx \tag{8.35}",
        r"\bar{E} = " + EACH + "E_i",
        r"\bar{A} = " + EACH + "A_i",
    ],
    chain=[
        "E",
        step("= " + EACH + "E_i - " + EACH + "A_i", en="Solve 8.32 for its last term.", zh="把式 8.32 移项。"),
        step(
            r"= \bar{E} - \bar{A} \tag{8.36}",
            en="A bar is a weighted mean over the members.",
            zh="横线表示对各个体取加权平均。",
        ),
    ],
)
ambiguity.concludes(decomposition)


@gain.by_running(**AVERAGE, T=[1, 2, 3, 5])
def at_one_input(T: int, rng: np.random.Generator) -> Case:
    truth, predictions, weights = rng.normal(), rng.normal(size=T), probability_table(rng, T)
    own = np.average((truth - predictions) ** 2, weights=weights)
    return Case(own - (truth - np.average(predictions, weights=weights)) ** 2, f=truth, h=predictions, w=weights)


overall = ambiguity.formula(
    en="So the ensemble is never worse than its members' weighted mean. With finitely many inputs, of which input $k$ "
    "has the chance $p_k$, that reads:",
    zh="所以集成不会差于个体的加权平均水平。若输入只有有限个，第 $k$ 个的概率是 $p_k$，则有：",
    inherit=False,
    given=[*WEIGHTS, r"p_k \ge 0"],
    where=[r"H_k = \sum_{j=1}^{T} w_j h_{jk}"],
    chain=[
        r"\sum_{k=1}^{m} p_k (f_k - H_k)^2",
        step(
            f"= {MEAN_ERROR} - " + EACH + r"\sum_{k=1}^{m} p_k (h_{ik} - H_k)^2",
            en="Decompose at each input, and swap the sums.",
            zh="在每个输入上作分解，再交换求和次序。",
        ),
        step(
            r"\le " + MEAN_ERROR,
            en="The ambiguity is not negative. It is 0 if the regressors are all the same.",
            zh="分歧非负；各回归器完全相同时为 0。",
        ),
    ],
    numbers={"f": [3, 0], "h": [[1, 1], [4, -1]], "w": [0.5, 0.5], "p": [0.5, 0.5]},
)


@overall.by_running(**AVERAGE, T=[2, 3])
def over_inputs(T: int, rng: np.random.Generator) -> Iterator[Case]:
    truth, weights, chances = rng.normal(size=4), probability_table(rng, T), probability_table(rng, 4)
    for spread in (0, 0.1, 1):
        predictions = rng.normal(size=4) + spread * rng.normal(size=(T, 4))
        error = np.average((truth - weights @ predictions) ** 2, weights=chances)
        yield Case(error, tight=spread == 0, f=truth, h=predictions, w=weights, p=chances)
