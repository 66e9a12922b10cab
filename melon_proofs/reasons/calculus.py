"""Why a derivative, an integral, a limit, an order or an optimum is given no value, is in doubt, or fails."""

from melon_proofs.reasons import Code


class Calculus(Code):
    D_MAY_BE_DIFFERENTIAL = ("d may be a differential", "d 可能是微分")
    INTEGRAL_WITHOUT_DX = ("an integral with no dx", "积分没有 dx")
    GRADIENT_WITHOUT_VARIABLE = ("nothing says by what this gradient is taken", "没有说明对什么求梯度")
    DERIVATIVE_BY_EXPRESSION = ("a derivative by {text}", "对 {text} 求导")
    DERIVATIVE_ORDER_UNCLEAR = ("the order of this derivative is not understood", "无法理解这个导数的阶")
    DEPENDENCE_NOT_WRITTEN = ("nothing says how {name} depends on the variable", "没有说明 {name} 如何依赖于自变量")
    VARIABLE_NOT_UNDER_DERIVATIVE = (
        "the variable does not occur under the derivative",
        "自变量没有出现在被求导的式子中",
    )
    DERIVATIVE_IS_TENSOR = ("this derivative would have more than two indices", "这个导数会有两个以上的指标")
    DERIVATIVE_UNCLEAR = ("the derivative {text} is not understood", "无法理解导数 {text}")
    DERIVATIVE_WITHOUT_VARIABLE = ("nothing says by what {name} is differentiated", "没有说明 {name} 对什么求导")
    DERIVATIVE_OF_SEVERAL_ARGUMENTS = ("a derivative of a function of several arguments", "多元函数的导数")
    DEFINITION_HIDES_VARIABLE = ("the definition of {name} does not show its variable", "{name} 的定义中看不出自变量")
    INTEGRAL_BY_EXPRESSION = ("an integral by {text}", "对 {text} 积分")
    INTEGRAL_OVER_VECTOR = ("an integral over a vector", "对向量积分")
    INTEGRAL_WITHOUT_LIMITS = ("the integral has no limits", "积分没有上下限")
    LIMIT_WITHOUT_TARGET = ("this limit does not say what tends where", "这个极限没有说明什么趋于什么")
    LIMIT_OF_VECTOR = ("a limit of a vector", "向量的极限")
    LIMIT_DEPENDENCE_NOT_WRITTEN = ("nothing says how this depends on {name}", "没有说明它如何依赖于 {name}")
    BAR_WITHOUT_LETTER = ("nothing says which letter takes the values after the bar", "没有说明竖线后的值赋给哪个字母")
    BAR_REACH_UNCLEAR = ("the bar may belong to the last term only", "竖线可能只作用于最后一项")
    PARTIAL_DERIVATIVE_AT_POINT = ("a partial derivative at a point", "某一点处的偏导数")
    DERIVATIVE_OF_NOTHING = ("a derivative of nothing", "导数没有作用对象")
    OBJECTIVES_DIFFER = ("different objectives may have the same optimum", "不同的目标函数可能有相同的最优解")
    LETTERS_INDEPENDENT = ("nothing says how these letters depend on the variable", "没有说明这些字母如何依赖于自变量")
    TIES_UNCLEAR = (
        "the conditions tie {name} to other letters, and do not say which of them move with it",
        "条件把 {name} 与其他字母联系起来，但没有说明哪些随它变化",
    )
    DIFFERENTIAL_OF_POWER = ("$dx^2$ may be $d(x^2)$ or $(dx)^2$", "$dx^2$ 可能是 $d(x^2)$，也可能是 $(dx)^2$")
    D_MAY_NAME_GRADIENT = ("d may mark a gradient, and not a differential", "d 可能表示梯度，而不是微分")

    # Constants and orders
    CONSTANT_UNCLEAR = ("nothing says what the constant may depend on", "没有说明常数可以依赖于什么")
    MAY_BE_A_CONDITION = ("this may only say where the formula is constant", "这可能只是说明式子在何处为常数")
    PROPORTION_MAY_BE_LOOSE = (
        "the sides are not in proportion, but may only be meant to rise and fall together",
        "两边不成比例，但原意可能只是同增同减",
    )
    PROPORTION_OF_MATRICES = ("a proportion between matrices", "矩阵之间的比例关系")
    APPROXIMATION_MAY_BE_ROUGH = (
        "the sides do not agree in the limit, but may be close enough for the author",
        "两边在极限下不一致，但对作者来说可能已经足够接近",
    )
    ORDER_INSIDE_FORMULA = ("an order such as O(h) inside a formula", "式子内部含有 O(h) 这样的阶")
    SEVERAL_ORDERS = ("several orders on one side", "同一边有多个阶")
    APPROACH_UNCLEAR = ("nothing says which letter tends where", "没有说明哪个字母趋于何处")
    GROWTH_UNKNOWN = ("the limit of the ratio was not found", "没有求出比值的极限")
    RATIO_AT_MOST = ("the ratio to the bound is at most ${limit}$ in the limit", "与界的比值在极限下不超过 ${limit}$")
    RATIO_TENDS_TO = ("the ratio to the bound tends to ${limit}$", "与界的比值趋于 ${limit}$")

    # Optima
    OPTIMA_OVER_DIFFERENT_SETS = ("the optima are taken over different sets", "两个最优值在不同的集合上取得")
    OPTIMUM_OVER_UNKNOWN_SET = ("an optimum over the unknown set ${text}$", "在未知集合 ${text}$ 上求最优")
    OPTIMUM_OVER_MEMBER = ("an optimum over ${name}$ alone, of all its family", "只对同族中的 ${name}$ 求最优")
    OPTIMUM_UNDER_OPERATOR = ("an optimum under a sum, a derivative or the like", "求和、求导等运算之内的最优值")
    ARGUMENT_INSIDE_FORMULA = ("an arg max or arg min that is not a whole side", "arg max 或 arg min 不是完整的一边")
    OBJECTIVE_WITHOUT_VARIABLE = (
        "nothing says how the objective depends on ${name}$",
        "没有说明目标函数如何依赖于 ${name}$",
    )
    POINT_UNCLEAR = ("this side does not give one value to each variable", "这一边没有给每个变量各一个值")
    NAMES_THE_OPTIMUM = ("this only names the optimum", "这只是给最优点命名")
    SET_MAY_DECIDE = ("it may depend on the set over which the optimum is taken", "结果可能取决于在什么集合上求最优")
    MAY_BE_SAME_PROBLEM = ("the sides may only be meant to have the same best point", "原意可能只是两边的最优点相同")
    POINT_INFEASIBLE = ("the point does not meet ${constraint}$", "该点不满足 ${constraint}$")
    BETTER_POINT = ("another point is better", "另有更优的点")
    FAILS_WHEN_ALIKE = (
        "it fails where all the members of a family have the value shown",
        "当各分量都取所示的值时不成立",
    )
    SLOPE_NOT_ZERO = ("the objective still improves on leaving the point", "离开该点时目标函数仍在改善")
    OPPOSITE_OPTIMA = ("the best point of one side is the worst of the other", "一边的最优点是另一边的最差点")
    OPTIMUM_NOT_FOUND = ("no point was found at which the optimum is reached", "没有找到取得最优值的点")
    OPTIMUM_UNPROVED = (
        "it fails at what seems to be the optimum, but that point was not proved to be best",
        "在看似最优的点上不成立，但没有证明该点最优",
    )
    FACTOR_SIGN_UNKNOWN = ("it holds if ${factor} > 0$", "若 ${factor} > 0$ 则成立")
    OBJECTIVE_CONSTANT = ("the objective is the same at every point", "目标函数在各点的值都相同")
    BEST_FOR_ONE_SIDE = ("${point}$ is best for one side, and not for the other", "${point}$ 只是其中一边的最优点")
    NO_COMMON_OPTIMUM = ("no value is best for both sides", "没有哪个取值对两边都是最优的")
    BEST_FOR_BOTH = ("${point}$ is best for both sides", "${point}$ 是两边共同的最优点")
    BY_CONVEXITY = (
        "no way out of the point improves at first, and the curvature keeps its sign",
        "从该点出发各方向的斜率都不使目标改善，且曲率不变号",
    )
    BY_SIGN_OF_SLOPE = ("the objective only gets worse on the way from the point", "离开该点后目标函数只会变差")
    BY_MULTIPLIER = ("the point is best for the Lagrangian, with no constraint", "该点是拉格朗日函数的无约束最优点")
    BY_COMPARING = ("the point was compared with every other", "已将该点与其他各点比较")
    BY_MONOTONE_MAP = ("the objectives rise and fall together", "两个目标函数同增同减")
    HOLDS_WITH = ("it holds on a less likely reading, with ${reading}$", "按可能性较小的读法（${reading}$）则成立")
    HOLDS_READ_OTHERWISE = ("it holds on a less likely reading", "按可能性较小的读法则成立")
