"""The general facts that a proof may cite, by name. This module loads no SymPy."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Lemma:
    title_en: str
    title_zh: str
    en: str
    zh: str
    statement: str  # LaTeX
    is_bookkeeping: bool = False  # it serves the prover's normal form, and a lesson does not cite it


LEMMAS = {
    "count-of-functions": Lemma(
        "Counting functions",
        "函数的个数",
        "A function picks one value at each point, so the numbers of choices multiply.",
        "函数在每个点上各选一个值，所以各点的选法数相乘。",
        r"\sum_{f : S \to V} 1 = |V|^{|S|}",
    ),
    "sum-over-functions": Lemma(
        "A sum over all functions",
        "对所有函数求和",
        "Among all functions, each value occurs at a given point equally often, whatever happens elsewhere.",
        "在全体函数中，给定的点取每个值的次数都一样多，与其他点的取值无关。",
        r"\sum_{f : S \to V} g(f(x)) = |V|^{|S| - 1} \sum_{v \in V} g(v)",
    ),
    "sum-of-products": Lemma(
        "A sum of products factorises",
        "乘积之和可以分解",
        "Multiplying out a product of sums gives one term for each way of choosing a value at every point.",
        "把和的乘积展开，每一种在各点上选值的方式恰好给出一项。",
        r"\sum_{f : S \to V} \prod_{x \in S} g(x, f(x)) = \prod_{x \in S} \sum_{v \in V} g(x, v)",
    ),
    "sum-of-indicator": Lemma(
        "An indicator picks one term",
        "指示函数只留下一项",
        "If j lies in the range of the sum, only the term with i = j is left.",
        "若 j 在求和范围内，则只剩下 i = j 的那一项。",
        r"\sum_{i=1}^{n} \mathbb{I}(i = j) \, a_i = a_j",
        is_bookkeeping=True,
    ),
    "sum-of-powers": Lemma(
        "Sums of powers",
        "幂和",
        "Every polynomial is a combination of falling powers, whose sums telescope.",
        "任何多项式都是下降幂的线性组合，而下降幂的和可以裂项相消。",
        r"\sum_{k=0}^{n-1} k (k-1) \cdots (k-p+1) = \frac{n (n-1) \cdots (n-p)}{p+1}",
    ),
    "geometric-sum": Lemma(
        "Geometric sums",
        "等比数列求和",
        "If r is not 1, the terms are differences of consecutive values, and all but the ends cancel.",
        "当 r 不等于 1 时，各项都是相邻两个值之差，除首尾外全部抵消。",
        r"\sum_{k=0}^{n-1} r^k = \frac{r^n - 1}{r - 1}",
    ),
    "binomial-theorem": Lemma(
        "The binomial theorem",
        "二项式定理",
        "A power of a sum has one term for each way of choosing which factors give a.",
        "和的幂展开后，每一种“哪些因子取 a”的选法给出一项。",
        r"\sum_{k=0}^{n} \binom{n}{k} a^k b^{n-k} = (a + b)^n",
    ),
    "induction": Lemma(
        "Induction",
        "数学归纳法",
        "What holds at the first size, and carries over from each size to the next, holds at all of them.",
        "若命题对最小的规模成立，且能从每个规模推到下一个，则对所有规模成立。",
        r"A(n_0) \wedge \forall n \, (A(n) \Rightarrow A(n+1)) \Rightarrow \forall n \, A(n)",
    ),
    "inverse-of-product": Lemma(
        "The inverse of a product",
        "乘积的逆",
        "If a product of square matrices is invertible, so is each, and the inverses come in the opposite order.",
        "若方阵的乘积可逆，则每个因子都可逆，且求逆后次序相反。",
        r"(A B)^{-1} = B^{-1} A^{-1}",
    ),
    "determinant-of-product": Lemma(
        "The determinant of a product",
        "乘积的行列式",
        "The determinant of a product of square matrices is the product of their determinants.",
        "方阵乘积的行列式等于各行列式之积。",
        r"\det(A B) = \det A \, \det B",
    ),
    "tangent-to-exp": Lemma(
        "The exponential lies above its tangents",
        "指数函数位于切线上方",
        "The exponential is convex, so it meets each tangent at one point and lies above it elsewhere.",
        "指数函数是凸函数，它与每条切线只交于一点，其余处都在切线上方。",
        r"e^x \ge 1 + x",
    ),
    "tangent-to-ln": Lemma(
        "The logarithm lies below its tangents",
        "对数函数位于切线下方",
        "The logarithm is concave, so it meets each tangent at one point and lies below it elsewhere.",
        "对数函数是凹函数，它与每条切线只交于一点，其余处都在切线下方。",
        r"\ln x \le x - 1",
    ),
    "log-sum-inequality": Lemma(
        "The log-sum inequality",
        "对数和不等式",
        "For numbers that are not negative, pooling them can only lower a sum of weighted logarithms of ratios.",
        "对非负数，先合并再取比值的对数，不会使加权对数和变大。",
        r"\sum_i w_i \ln \frac{w_i}{v_i} \ge \Big(\sum_i w_i\Big) \ln \frac{\sum_i w_i}{\sum_i v_i}",
    ),
    "jensen": Lemma(
        "Jensen's inequality",
        "Jensen 不等式",
        "A weighted mean of the values of a convex function is at least its value at the weighted mean.",
        "凸函数值的加权平均不小于它在加权平均处的值。",
        r"\sum_i w_i f(x_i) \ge f\Big(\sum_i w_i x_i\Big)",
    ),
    "cauchy-schwarz": Lemma(
        "The Cauchy-Schwarz inequality",
        "Cauchy-Schwarz 不等式",
        "With weights that are not negative, a squared sum of products is at most the product of the sums of squares.",
        "权重非负时，乘积之和的平方不超过两个平方和之积。",
        r"\Big(\sum_i w_i a_i b_i\Big)^2 \le \sum_i w_i a_i^2 \, \sum_i w_i b_i^2",
    ),
    "semidefinite-pairing": Lemma(
        "Pairing semidefinite matrices",
        "半正定矩阵的内积",
        "The sum of the products of corresponding entries of two positive semidefinite matrices is not negative.",
        "两个半正定矩阵对应元素的乘积之和非负。",
        r"\sum_{i} \sum_{j} A_{ij} K_{ij} \ge 0",
        is_bookkeeping=True,
    ),
    "maximum-is-attained": Lemma(
        "A finite maximum is attained",
        "有限个数的最大值可以取到",
        "The greatest of finitely many numbers is one of them, and no other exceeds it.",
        "有限个数的最大值是其中的一个，其余的都不超过它。",
        r"\max_i a_i = a_k \ge a_j",
        is_bookkeeping=True,
    ),
    "sign-of-derivative": Lemma(
        "The sign of the derivative",
        "导数的符号",
        "On an interval, a function that falls up to a point and rises after it is least at that point.",
        "在一个区间上，若函数在某点之前递减、之后递增，则它在该点取最小值。",
        r"(x - a) f'(x) \ge 0 \Rightarrow f(x) \ge f(a)",
    ),
}
