"""Why a probability or an expectation is given no value, or its reading is in doubt."""

from melon_proofs.reasons import Code


class Chance(Code):
    CONDITIONAL_EXPECTATION = ("a conditional expectation", "条件期望")
    VARYING_DISTRIBUTION = ("an expectation under a distribution that varies", "期望所依据的分布在变化")
    CONDITIONAL_VARIANCE = ("a conditional variance", "条件方差")
    EVENT_UNCLEAR = ("this event is not understood", "无法理解这个事件")
    READ_AS_EVENT = ("{text} is read as an event", "{text} 按事件理解")
    VARIABLE_CHANGES_WITH_INDEX = ("the random variable changes with an index", "随机变量随指标变化")
    TABLE_AND_FUNCTION = ("{name} is used both as a table and as a function", "{name} 既用作概率表又用作函数")
    VALUES_UNKNOWN = ("the values of the random variable are not known", "随机变量的取值未知")
    PARTIAL_INDEPENDENCE = (
        "only the independence of all the variables can be used",
        "只能使用全体变量相互独立这一条件",
    )
    NAMED_LAW_UNUSED = ("the named distribution is not used", "没有用到指定的分布")
    EXPECTATIONS_DIFFER = ("the expectations are over different things", "各个期望的对象不同")
    EXPECTATION_UNTIED = (
        "the distribution of the expectation is not tied to the others",
        "期望所依据的分布与其他分布没有联系",
    )
    INDEPENDENCE_IN_PIECES = (
        r"write independent variables in one statement, as X \perp Y \perp Z",
        r"请把相互独立的变量写在一个式子里，如 X \perp Y \perp Z",
    )
    NOTHING_IS_RANDOM = ("nothing says which letters are random", "没有说明哪些字母是随机的")
    EVENT_INCLUSION_UNUSED = ("that one event lies in another is not used", "没有用到一个事件包含于另一个事件这一条件")
    LAW_UNUSED = ("the distribution of ${name}$ is not used", "没有用到 ${name}$ 的分布")
    PROBABILITIES_UNNORMALISED = ("nothing says that these probabilities sum to 1", "没有说明这些概率之和为 1")
    MAY_BE_INFINITE = ("whether an expectation is finite depends on the distribution", "期望是否有限取决于具体的分布")
    LAW_UNCONFIRMED = (
        "scipy.stats does not confirm our formula for the {law} distribution",
        "scipy.stats 未能证实我们关于 {law} 分布的公式",
    )
