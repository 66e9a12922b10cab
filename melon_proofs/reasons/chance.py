"""Why a probability or an expectation is given no value, or its reading is in doubt."""

from melon_proofs.reasons import Code


class Chance(Code):
    VARYING_DISTRIBUTION = ("an expectation under a distribution that varies", "期望所依据的分布在变化")
    EVENT_UNCLEAR = ("this event is not understood", "无法理解这个事件")
    READ_AS_EVENT = ("{text} is read as an event", "{text} 按事件理解")
    VARIABLE_CHANGES_WITH_INDEX = ("the random variable changes with an index", "随机变量随指标变化")
    VALUES_UNKNOWN = ("the values of the random variable are not known", "随机变量的取值未知")
    EXPECTATIONS_DIFFER = ("the expectations are over different things", "各个期望的对象不同")
    EXPECTATION_UNTIED = (
        "the distribution of the expectation is not tied to the others",
        "期望所依据的分布与其他分布没有联系",
    )
    NOTHING_IS_RANDOM = ("nothing says which letters are random", "没有说明哪些字母是随机的")
    EVENT_INCLUSION_UNUSED = ("that one event lies in another is not used", "没有用到一个事件包含于另一个事件这一条件")
    LAW_UNUSED = ("the distribution of ${name}$ is not used", "没有用到 ${name}$ 的分布")
    PROBABILITIES_UNNORMALISED = ("nothing says that these probabilities sum to 1", "没有说明这些概率之和为 1")
    MAY_BE_CONTINUOUS = ("${name}$ may be meant to be continuous", "${name}$ 可能是指连续型随机变量")
    MAY_BE_INFINITE = ("whether an expectation is finite depends on the distribution", "期望是否有限取决于具体的分布")
    LAW_UNCONFIRMED = (
        "scipy.stats does not confirm our formula for the {law} distribution",
        "scipy.stats 未能证实我们关于 {law} 分布的公式",
    )
    LAW_UNKNOWN = ("the distribution ${law}$ is not known", "不认识分布 ${law}$")
    SEVERAL_LAWS = ("${name}$ has been given more than one distribution", "${name}$ 被指定了不止一个分布")
    JOINT_LAW_UNKNOWN = (
        "nothing says that ${first}$ is independent of ${second}$",
        "没有说明 ${first}$ 与 ${second}$ 独立",
    )
    POSTERIOR_UNKNOWN = ("the distribution under this condition is not worked out", "没有求出该条件下的分布")
    MEAN_NOT_WORKED_OUT = ("the mean of ${text}$ is not worked out", "没有求出 ${text}$ 的期望")
    EXPANSION_TOO_LONG = ("the expectation has too many terms", "期望展开后的项太多")
    PARAMETERS_UNCHECKED = (
        "the distribution needs ${condition}$, which is not used",
        "该分布要求 ${condition}$，但没有用到这一条件",
    )
    NOT_A_VECTOR = ("the distribution needs a vector in the place of ${text}$", "该分布要求 ${text}$ 是向量")
    POINT_HAS_NO_MASS = (
        "a continuous variable takes each value with probability 0",
        "连续型随机变量取任一值的概率都是 0",
    )
    ARGUMENTS_OF_MOMENT = ("the arguments of this expectation or variance are not clear", "该期望或方差的参数不明确")
    VARIANCE_PART = ("the variance", "方差")
    CONDITION_IS_DERIVED = (
        "conditioning on ${name}$, which depends on other letters, is not followed",
        "无法处理以 ${name}$ 为条件：它依赖于其他字母",
    )
    DISTRIBUTIONS_UNCLEAR = ("it is not clear which distributions are compared", "不清楚比较的是哪些分布")
    DEFINITIONS_SET_ASIDE = ("it does not follow from the rules of probability alone", "仅凭概率的运算法则推不出这一步")
    VARIABLES_MAY_OVERLAP = (
        "${first}$ and ${second}$ may be parts of one variable",
        "${first}$ 与 ${second}$ 可能属于同一个随机变量",
    )
    PARAMETER_LEFT_OUT = (
        "some probabilities have ${name}$ and others leave it out",
        "有的概率含有 ${name}$，有的却略去了",
    )
    PROCESS_UNCLEAR = ("only one step of a decision process is followed", "只能处理决策过程中的一步")
    MAY_BE_STATISTIC = (
        "nothing says how ${name}$ depends on the variables that have a law",
        "没有说明 ${name}$ 与已指定分布的变量有何关系",
    )
    TABLES_MAY_BE_TIED = ("the other probabilities may be made from ${name}$", "其他概率可能是由 ${name}$ 确定的")
