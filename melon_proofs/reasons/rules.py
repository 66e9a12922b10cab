"""What was done on a line of a derivation."""

from melon_proofs.reasons import Code


class By(Code):
    # Algebra
    DEFINITIONS_PUT_IN = ("Put in the definitions", "代入定义")
    IN_TERMS_OF = ("Write it in terms of {names} (by SymPy)", "用 {names} 表示（由 SymPy 完成）")
    SYMPY = ("Worked out by SymPy", "由 SymPy 算出")
    CANCELLING = ("Cancel", "约分")
    GATHERING_POWERS = ("Gather the powers of one base", "合并同底数的幂")
    LIKE_TERMS = ("Collect like terms", "合并同类项")
    MULTIPLYING_OUT = ("Multiply out", "展开并整理")
    COMMON_FACTOR = ("Take out the common factor", "提取公因式")
    COMMON_DENOMINATOR = ("Put over a common denominator", "通分")
    FACTORING = ("Factor", "因式分解")
    FACTORING_AND_CANCELLING = ("Factor, and cancel what can be cancelled", "因式分解并化简")
    ARITHMETIC = ("Work out the numbers", "算出数值")
    VALUES_OF_FUNCTIONS = ("Put in the known values", "代入已知的函数值")
    LAWS_OF_POWERS = ("Use the laws of powers and logarithms", "利用幂与对数的运算法则")
    LAWS_OF_LOGARITHMS = ("The logarithm of a product is the sum of the logarithms", "积的对数等于对数之和")
    TRIGONOMETRY_BY_SYMPY = ("Use trigonometric identities (by SymPy)", "利用三角恒等式（由 SymPy 完成）")
    FACTORIALS_BY_SYMPY = ("Cancel the factorials (by SymPy)", "约去阶乘（由 SymPy 完成）")
    SYMMETRY = ("Use the symmetry of {matrix}", "{matrix} 是对称矩阵")
    LAWS_OF_TRACES = ("Use the laws of traces and determinants", "利用迹与行列式的性质")
    SIGN_INTO_BRACKET = ("Take the minus sign into the bracket", "把负号移入括号")
    DIVIDING_ABOVE_AND_BELOW = ("Divide above and below by {by}", "分子分母同除以 {by}")
    DIVIDING_EACH_TERM = ("Divide each term of the bracket by {by}", "括号内各项分别除以 {by}")
    IDENTITY = ("Use {fact}", "利用 {fact}")
    SUBSTITUTING = ("Substitute {new}", "换元，令 {new}")
    PARTIAL_FRACTIONS = ("Split into partial fractions", "分解为部分分式")
    COMPLETING_THE_SQUARE = ("Complete the square in the exponent", "对指数配方")
    POWER_AS_EXPONENTIAL = (
        r"Write the power as an exponential: $a^b = e^{{b \ln a}}$",
        r"把幂写成指数形式：$a^b = e^{{b \ln a}}$",
    )

    # Derivatives
    CONSTANT_HAS_NO_SLOPE = ("The derivative of a constant is 0", "常数的导数为 0")
    SUM_RULE = ("Linearity: differentiate term by term", "线性性质：逐项求导")
    DERIVATIVE_THERE = ("The derivative is {slope}; put in {at}", "导函数为 {slope}，代入 {at}")
    CONSTANT_FACTOR_RULE = ("Take the constant factor out of the derivative", "把常数因子提到求导符号外")
    SLOPE_OF_A_LINE = ("The derivative of a linear function is its slope", "一次函数的导数是它的斜率")
    DERIVATIVE_UNDER_SUM = ("Differentiate each term of the sum", "对求和式逐项求导")
    PRODUCT_RULE = ("Product rule: $(uv)' = v u' + u v'$", "乘积法则：$(uv)' = v u' + u v'$")
    QUOTIENT_RULE = (r"Quotient rule: $(u/v)' = (v u' - u v')/v^2$", r"商的法则：$(u/v)' = (v u' - u v')/v^2$")
    CHAIN_RULE = ("Chain rule, with the inner function {inner}: {fact}", "链式法则，内层函数为 {inner}：{fact}")
    POWER_RULE = ("Power rule: {fact}", "幂函数求导：{fact}")
    STANDARD_DERIVATIVE = ("Standard derivative: {fact}", "基本求导公式：{fact}")
    TOTAL_DERIVATIVE = (
        "A condition ties a second letter to the variable, so by the chain rule both contribute",
        "条件使另一个字母随自变量变化，由链式法则，两者都有贡献",
    )
    RATE_OF_TIE = ("Differentiating the condition gives {fact}", "对条件两边求导，得 {fact}")
    KRONECKER_DELTA = (
        r"One entry changes with another only if they are the same: $\delta_{{ij}}$ is 1 if $i = j$, and else 0",
        r"只有下标相同时导数才不为 0：$i = j$ 时 $\delta_{{ij}}$ 为 1，否则为 0",
    )
    DELTA_PICKS_TERM = ("Only the term with {at} is not 0", "只有 {at} 的一项不为 0")
    STANDARD_GRADIENT = ("Standard gradient: {fact}", "常用梯度公式：{fact}")
    JACOBIAN_OF_LINEAR_MAP = ("The Jacobian of $Ax + b$ by $x$ is $A$", "$Ax + b$ 对 $x$ 的雅可比矩阵为 $A$")
    JACOBIAN_OF_SCALED_VECTOR = (
        r"Product rule: the Jacobian of a number $s$ times a vector $v$ is $v (\nabla s)^{{\top}} + s J_v$",
        r"乘积法则：标量 $s$ 乘向量 $v$ 的雅可比矩阵为 $v (\nabla s)^{{\top}} + s J_v$",
    )
    ENTRY_OF_INNER_PRODUCT = (
        "In an inner product, the entry {entry} is multiplied by the other vector's entry at that place",
        "内积中与 {entry} 相乘的，是另一个向量同一位置的分量",
    )
    ENTRYWISE_SIGMOID = (
        r"Chain rule, with the inner function {inner}: the sigmoid acts on each entry, so its Jacobian is diagonal",
        r"链式法则，内层函数为 {inner}：sigmoid 逐分量作用，所以其雅可比矩阵是对角阵",
    )
    DIAGONAL_AS_PRODUCT = ("A diagonal matrix multiplies entry by entry", "乘以对角阵就是逐分量相乘")
    NORM_AS_PRODUCT = (r"Write the squared norm as $u^{{\top}} u$", r"把范数的平方写成 $u^{{\top}} u$")
    NORM_AS_TRACE = (
        r"Write the squared norm as a trace: $\|A\|_F^2 = \mathrm{{tr}}(A^{{\top}} A)$",
        r"把范数的平方写成迹：$\|A\|_F^2 = \mathrm{{tr}}(A^{{\top}} A)$",
    )
    GRADIENT_OF_TRACE = (
        r"For each place of the matrix in turn: $\nabla_W \mathrm{{tr}}(AWB) = A^{{\top}} B^{{\top}}$ and "
        r"$\nabla_W \mathrm{{tr}}(A W^{{\top}} B) = BA$",
        r"对矩阵出现的每一处分别求导：$\nabla_W \mathrm{{tr}}(AWB) = A^{{\top}} B^{{\top}}$，"
        r"$\nabla_W \mathrm{{tr}}(A W^{{\top}} B) = BA$",
    )
    GRADIENT_OF_BILINEAR_FORM = (
        r"For each place of the matrix in turn: $\nabla_W (a^{{\top}} W b) = a b^{{\top}}$",
        r"对矩阵出现的每一处分别求导：$\nabla_W (a^{{\top}} W b) = a b^{{\top}}$",
    )
    GRADIENT_THROUGH_INVERSE = (
        r"Gradient through an inverse: $\nabla_W \mathrm{{tr}}(A W^{{-1}}) = -(W^{{-1}} A W^{{-1}})^{{\top}}$",
        r"逆矩阵的梯度：$\nabla_W \mathrm{{tr}}(A W^{{-1}}) = -(W^{{-1}} A W^{{-1}})^{{\top}}$",
    )
    GRADIENT_OF_DETERMINANT = (
        r"Jacobi's formula: $\nabla_W \det W = \det(W) (W^{{-1}})^{{\top}}$",
        r"雅可比公式：$\nabla_W \det W = \det(W) (W^{{-1}})^{{\top}}$",
    )

    # Limits
    CONTINUITY = ("It is continuous there, so put in {at}", "函数在该点连续，直接代入 {at}")
    LIMIT_OF_EACH_PART = ("Take the limit of each part", "分别取各部分的极限")
    LIMIT_OF_PRODUCT = ("The limit of a product is the product of the limits", "积的极限等于极限的积")
    LIMIT_INTO_EXPONENT = (
        "The exponential is continuous, so take the limit inside",
        "指数函数连续，可把极限移到指数上",
    )
    LHOPITAL = (
        "L'Hôpital's rule for {form}: differentiate above and below",
        "洛必达法则（{form} 型）：分子分母分别求导",
    )
    CONJUGATE = ("Multiply above and below by the conjugate {by}", "分子分母同乘共轭式 {by}")
    PRODUCT_AS_QUOTIENT = (r"Write $0 \cdot \infty$ as a quotient", r"把 $0 \cdot \infty$ 型写成商")
    SQUEEZE = ("{bounded} is bounded, and the rest tends to 0", "{bounded} 有界，其余部分趋于 0")

    # Sums
    SPLITTING_SUM = (
        "Split the sum, and take out what does not depend on the index",
        "拆分求和式，并提出与下标无关的因子",
    )
    CONSTANT_OUT_OF_SUM = ("Take out of the sum what does not depend on the index", "把与下标无关的因子提到求和号外")
    EQUAL_TERMS = ("There are {count} equal terms", "共有 {count} 个相同的项")
    WRITING_OUT = ("Write out the terms", "写出各项")
    STANDARD_SUM = ("Standard sum: {fact}", "常用求和公式：{fact}")
    TELESCOPING = ("The sum telescopes: all but the ends cancel", "裂项相消，只剩首尾各项")
    GEOMETRIC_SERIES = ("A geometric sum with the ratio {ratio}", "等比数列求和，公比为 {ratio}")
    DIFFERENTIATED_GEOMETRIC_SERIES = (
        "Differentiating the geometric series gives {fact}; here the ratio is {ratio}",
        "对几何级数求导得 {fact}，这里公比为 {ratio}",
    )
    EXPONENTIAL_SERIES = (
        r"The exponential series: $\sum_{{k=0}}^{{\infty}} x^k/k! = e^x$",
        r"指数函数的级数：$\sum_{{k=0}}^{{\infty}} x^k/k! = e^x$",
    )
    BINOMIAL_THEOREM = (
        r"The binomial theorem: $\sum_{{k=0}}^{{m}} \binom{{m}}{{k}} a^k b^{{m-k}} = (a + b)^m$",
        r"二项式定理：$\sum_{{k=0}}^{{m}} \binom{{m}}{{k}} a^k b^{{m-k}} = (a + b)^m$",
    )
    FIRST_TERM_VANISHES = ("The term with {at} is 0", "{at} 的一项为 0")
    SUMS_MOVED_INWARD = (
        "Move each sum inward, to the factors that depend on its index",
        "把每个求和号移到依赖其下标的因子之前",
    )
    INNERMOST_SUM = ("Do the innermost sum or product (by SymPy)", "算出最内层的和或积（由 SymPy 完成）")

    # Integrals
    INTEGRAL_OF_CONSTANT = ("Integrate the constant", "对常数积分")
    SPLITTING_INTEGRAL = ("Integrate term by term", "逐项积分")
    CONSTANT_OUT_OF_INTEGRAL = ("Take the constant factor out of the integral", "把常数因子提到积分号外")
    STANDARD_INTEGRAL = ("Standard integral: {fact}", "基本积分公式：{fact}")
    INTEGRAL_BY_SUBSTITUTION = ("Substitute {new}, and use {fact}", "换元，令 {new}，并利用 {fact}")
    PARTS = (
        "Integrate by parts: differentiate {differentiated}, and integrate {integrated}",
        "分部积分：对 {differentiated} 求导，对 {integrated} 积分",
    )
    ENDS_PUT_IN = ("Put in the upper end and the lower end", "代入积分上限和下限")
    ENDS_AS_LIMITS = ("Put in the ends; at an improper one, {limits}", "代入积分上下限；在反常的一端，{limits}")
    PARTS_WITHOUT_ENDS = (
        "Integrate by parts: differentiate {differentiated}, and integrate {integrated}; the ends give 0",
        "分部积分：对 {differentiated} 求导，对 {integrated} 积分，边界项为 0",
    )
    GAUSSIAN_INTEGRAL = (
        r"The Gaussian integral: $\int_{{-\infty}}^{{\infty}} e^{{-ax^2}} \, dx = \sqrt{{\pi/a}}$, where $a$ is {rate}",
        r"高斯积分：$\int_{{-\infty}}^{{\infty}} e^{{-ax^2}} \, dx = \sqrt{{\pi/a}}$，这里 $a$ 为 {rate}",
    )
    HALF_GAUSSIAN_INTEGRAL = (
        r"Half of the Gaussian integral $\sqrt{{\pi/a}}$, where $a$ is {rate}",
        r"高斯积分 $\sqrt{{\pi/a}}$ 的一半，这里 $a$ 为 {rate}",
    )
    ODD_INTEGRAND = ("An odd function has the integral 0 over the whole line", "奇函数在整个实轴上的积分为 0")
    GAMMA_INTEGRAL = (
        r"The gamma integral: $\int_0^{{\infty}} x^{{s-1}} e^{{-ax}} \, dx = \Gamma(s)/a^s$",
        r"伽马积分：$\int_0^{{\infty}} x^{{s-1}} e^{{-ax}} \, dx = \Gamma(s)/a^s$",
    )
    BETA_INTEGRAL = (
        r"The beta integral: $\int_0^1 x^{{a-1}} (1-x)^{{b-1}} \, dx = \Gamma(a) \Gamma(b)/\Gamma(a+b)$",
        r"贝塔积分：$\int_0^1 x^{{a-1}} (1-x)^{{b-1}} \, dx = \Gamma(a) \Gamma(b)/\Gamma(a+b)$",
    )

    # Chance
    AS_GIVEN = ("It is given that {fact}", "已知 {fact}")
    LINEARITY_OF_MEANS = ("The expectation is linear", "期望的线性性质")
    INDEPENDENT_FACTORS = (
        "The factors are independent, so their means multiply",
        "各因子相互独立，积的期望等于期望的积",
    )
    ABOUT_THE_MEAN = ("Expand in powers of {deviation}, whose mean is 0", "按 {deviation} 的幂展开，它的期望为 0")
    KNOWN_MOMENT = ("From the table of distributions: {fact}", "由该分布的已知结果：{fact}")
    MEAN_AS_SUM = ("By definition: sum each value times its probability", "按定义：各取值乘以其概率再求和")
    MEAN_AS_INTEGRAL = ("By definition: integrate against the density", "按定义：乘以密度再积分")
    MEAN_BY_STANDARD_NORMAL = (
        "Write {new}, and integrate against the standard normal density",
        "令 {new}，乘以标准正态密度再积分",
    )
    CHANCE_AS_INTEGRAL = ("Integrate the density over the event", "在事件对应的区间上对密度积分")
    CHANCE_AS_SUM = ("Add up the probabilities of the values in the event", "把事件中各取值的概率相加")
    CHANCE_BY_COMPLEMENT = ("1 less the probabilities of the other values", "用 1 减去其余取值的概率")
    SECOND_MOMENT = ("The mean of a square is the variance plus the squared mean", "平方的期望等于方差加期望的平方")
    VARIANCE_OF_LINE = (
        "A shift does not change the variance, and a constant factor comes out squared",
        "平移不改变方差，常数因子平方后提出",
    )
    VARIANCE_OF_LINEAR_MAP = (
        r"For a linear map, $\mathrm{{Var}}(Ax + b) = A \, \mathrm{{Var}}(x) A^{{\top}}$",
        r"线性变换的协方差：$\mathrm{{Var}}(Ax + b) = A \, \mathrm{{Var}}(x) A^{{\top}}$",
    )
    VARIANCES_ADD = ("The terms are independent, so their variances add", "各项相互独立，方差可以相加")
    VARIANCE_OF_SUM = (
        "The variance of a sum has each variance and twice each covariance",
        "和的方差等于各项方差之和，加上两两协方差的 2 倍",
    )
    BILINEARITY = (
        "The covariance is linear in each argument, and ignores shifts",
        "协方差对每个变量都是线性的，且不受平移影响",
    )
    INDEPENDENT_PAIR = ("Independent variables have the covariance 0", "独立变量的协方差为 0")
    VARIANCE_FROM_MEANS = (
        "The variance is the mean of the square less the squared mean",
        "方差等于平方的期望减去期望的平方",
    )
    COVARIANCE_FROM_MEANS = (
        "The covariance is the mean of the product less the product of the means",
        "协方差等于积的期望减去期望的积",
    )
    ENTROPY_AS_MEAN = (r"By definition, the entropy is the mean of $-\ln p$", r"按定义，熵是 $-\ln p$ 的期望")
    DIVERGENCE_AS_MEAN = (
        r"By definition, the divergence is the mean of $\ln p - \ln q$ under $p$",
        r"按定义，KL 散度是 $\ln p - \ln q$ 在分布 $p$ 下的期望",
    )

    # Equations
    MOVING_TERMS = ("Move the other terms to the other side", "移项")
    CANCELLING_ACROSS = ("Bring everything to the left, where equal terms cancel", "全部移到左边，相同的项抵消")
    COLLECTING = ("Collect the terms in {unknown} on one side", "把含 {unknown} 的项移到一边并合并")
    MULTIPLYING_BOTH_SIDES = ("Multiply both sides by {by}", "两边同乘 {by}")
    DIVIDING_BOTH_SIDES = ("Divide both sides by {by}", "两边同除以 {by}")
    MULTIPLYING_ON_THE_LEFT = ("Multiply both sides on the left by {by}", "两边左乘 {by}")
    MULTIPLYING_ON_THE_RIGHT = ("Multiply both sides on the right by {by}", "两边右乘 {by}")
    EXPONENTIAL_OF_BOTH_SIDES = ("Exponentiate both sides", "两边取指数")
    LOGARITHM_OF_BOTH_SIDES = ("Take the logarithm of both sides", "两边取对数")
    LOGIT_OF_BOTH_SIDES = ("Undo the sigmoid by the logit", "两边取对数几率，即 sigmoid 的反函数")
    POWER_OF_BOTH_SIDES = ("Raise both sides to the power {power}", "两边同取 {power} 次方")
    ROOT_OF_BOTH_SIDES = ("Take the root of both sides", "两边开方")
    SQUARE_ROOTS = ("Take the square root, with either sign", "两边开平方，可正可负")
    EITHER_SIGN = ("What stands between the bars has either sign", "绝对值内的式子可正可负")
    ONE_LOGARITHM = ("Join the logarithms", "合并对数")
    ZERO_PRODUCT = ("A product is 0 only if a factor is", "积为 0，则必有一个因式为 0")
    QUADRATIC_FORMULA = ("The quadratic formula", "一元二次方程的求根公式")
    SOLVED_BY_SYMPY = (
        "Solved by SymPy; that there is no other solution is not checked",
        "由 SymPy 解出；未验证是否还有其他解",
    )
    CASE = ("{why}: case {number}", "{why}：情形 {number}")
    NO_VALUE_FITS = ("A real solution would need {need}", "要有实数解，须 {need}")
    STRIKING_OUT = ("Strike out {values}, which breaks {need}", "{values} 不满足 {need}，舍去")

    # Optima
    LOGARITHM_KEEPS_OPTIMUM = ("Take the logarithm, which has its optimum at the same point", "取对数，最优点不变")
    LAGRANGIAN = (
        "The Lagrangian, with a multiplier for each constraint: {multipliers}",
        "拉格朗日函数，每个约束对应一个乘子：{multipliers}",
    )
    DERIVATIVE_SET_TO_ZERO = ("Set the derivative by {unknown} to 0", "令对 {unknown} 的导数为 0")
    GRADIENT_SET_TO_ZERO = ("Set the gradient to 0", "令梯度为 0")
    CONSTRAINT_HOLDS_TOO = ("The constraint must hold too", "还须满足约束")
    PUTTING_IN = ("Put in {values}", "代入 {values}")
    SECOND_DERIVATIVE = ("Differentiate once more, for the second derivative", "再求一次导，得二阶导数")
    HESSIAN = ("Differentiate once more, for the Hessian", "再求一次导，得海森矩阵")
    HESSIAN_OF_EACH_PART = (
        "The gradient is linear, and each column or row has this Hessian",
        "梯度是线性的，每一列（或行）的海森矩阵都是它",
    )
    ALONG_THE_CONSTRAINT = ("The second derivative along the constraint, where {values}", "沿约束 {values} 求二阶导数")
    OPTIMUM_BY_CURVATURE = (
        "So the objective is {shape}, and {values} gives its {extreme}",
        "所以目标函数是{shape}，在 {values} 处取得{extreme}",
    )
    OPTIMUM_BY_LAGRANGIAN = (
        "So the Lagrangian is {shape}, and {values} gives the {extreme} under the constraint",
        "所以拉格朗日函数是{shape}，在 {values} 处取得约束下的{extreme}",
    )
    FALLS_THEN_RISES = (
        "The derivative is negative before {values} and positive after it, so that is the minimum",
        "导数在 {values} 左侧为负、右侧为正，所以该点是最小值点",
    )
    RISES_THEN_FALLS = (
        "The derivative is positive before {values} and negative after it, so that is the maximum",
        "导数在 {values} 左侧为正、右侧为负，所以该点是最大值点",
    )
    OPTIMUM_BY_COMPARISON = (
        "No point does better than {values}, so that gives the {extreme}",
        "没有比 {values} 更优的点，所以在该处取得{extreme}",
    )
    VALUE_THERE = ("Put in {values} for the {extreme}", "代入 {values}，得{extreme}")
    CONVEX = ("convex", "凸函数")
    CONCAVE = ("concave", "凹函数")
    MINIMUM = ("minimum", "最小值")
    MAXIMUM = ("maximum", "最大值")
