"""Using features through their inner products alone."""

import numpy as np

from melon_proofs.book.ch06.formulas import SUM
from melon_proofs.book.ch06.kernel_functions import quadratic_features
from melon_proofs.claims import Case, Claim, Source, slip, step

trick = Claim(
    "ch06.kernel-trick",
    en="The kernel trick: predicting without the features",
    zh="核技巧：不算特征也能预测",
    question=(
        r"If no plane separates the samples, map them to features $\phi(x)$, perhaps very many. Must those ever be "
        "computed?",
        r"样本线性不可分时，可以把它们映射成特征 $\phi(x)$，其维数可能非常高。这些特征非得算出来不可吗？",
    ),
    says=(
        r"No. A kernel $\kappa$ gives their inner products directly. The dual (6.11) needs nothing else, and neither "
        "does the model.",
        r"不必。核函数 $\kappa$ 直接给出它们的内积。对偶问题 (6.11) 只用到内积，模型也是如此。",
    ),
    source=Source(section="6.3"),
    keywords=[
        ("kernel trick", "核技巧"),
        ("kernel function", "核函数"),
        "SVM",
        ("support vector machine", "支持向量机"),
        ("feature space", "特征空间"),
    ],
    given=[r"x, x_i \in \mathbb{R}^d", r"\phi : \mathbb{R}^d \to \mathbb{R}^n"],
    where=[r"\kappa(u, v) = \phi(u)^T \phi(v) \tag{6.22}", "w = " + SUM + r"\alpha_i y_i \phi(x_i)"],
    chain=[
        r"w^T \phi(x) + b",
        step(
            "= " + SUM + r"\alpha_i y_i \phi(x_i)^T \phi(x) + b",
            en="Put in $w$, which is (6.9) with features in the place of samples.",
            zh="代入 $w$，它就是把式 (6.9) 中的样本换成特征。",
        ),
        step(
            "= " + SUM + r"\alpha_i y_i \kappa(x, x_i) + b \tag{6.24}",
            en="Each product is a value of the kernel. Only the support vectors have a term.",
            zh="每个内积都是核函数的值，且只有支持向量对应的项不为 0。",
        ),
    ],
)
trick.concludes(trick)
quadratic = trick.formula(
    en="To find the features behind a kernel, write it as a sum of products with like factors. The square of an inner "
    "product has the $d^2$ features $x_k x_l$, yet costs only $d$ multiplications and one more.",
    zh="要找出核函数背后的特征，只需把它写成形式相同的两个因子的乘积之和。内积的平方对应 $d^2$ 个特征 $x_k x_l$，"
    "计算量却只是 $d$ 次乘法再加一次。",
    inherit=False,
    given=[r"x, z \in \mathbb{R}^d"],
    chain=[
        "(x^T z)^2",
        step(
            r"= \sum_{k=1}^{d} \sum_{l=1}^{d} (x_k x_l) (z_k z_l)",
            en="Multiply the sum by itself, and sort each term's factors.",
            zh="把和式自乘，再把每一项的因子按 $x$、$z$ 分组。",
        ),
    ],
    slips=[
        slip(
            r"\sum_{k=1}^{d} x_k^2 z_k^2",
            en="Only the squares are kept as features. The mixed products count too.",
            zh="只把平方项当作特征，漏掉了交叉项。",
        )
    ],
    numbers={"x": [1, 2], "z": [3, 1]},
)


@quadratic.by_running(en="Build the features, and take their inner product.", zh="构造出特征，再求内积。", d=(1, 2, 4))
def explicit_features(d: int, rng: np.random.Generator) -> Case:
    x, z = points = rng.normal(size=(2, d))
    return Case(np.dot(*quadratic_features(points)), x=x, z=z)
