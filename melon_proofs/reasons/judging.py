"""Why a step has its verdict."""

from melon_proofs.reasons import Code


class Judging(Code):
    EVALUATOR_FAILED = ("the evaluator failed ({kind}: {error})", "求值器出错（{kind}: {error}）")
    COMPUTED_IN_FULL = ("computed in full", "已完整算出")
    UNKNOWN_FUNCTION = ("it depends on the unknown function ${name}$", "结果取决于未知函数 ${name}$")
    DEFINITION_CLAIMS_NOTHING = ("a definition claims nothing", "定义不构成断言")
    NO_PROOF_SOUGHT = ("no proof was sought", "没有寻求证明")
    NO_PROOF_FOUND = ("no proof was found", "没有找到证明")
    FAILURE_WITHOUT_CLOSED_FORM = (
        "it seems to fail numerically, but there is no closed form to confirm that",
        "数值上似乎不成立，但没有闭式结果可以证实",
    )
    PROVED_IN_PART = (
        "it is proved for ${condition}$, and only tested elsewhere",
        "在 ${condition}$ 时已证明，其余情形只作了检验",
    )
    EXCEPTION_UNCHECKED = (
        "it holds for ${condition}$, and may fail at the points that this leaves out",
        "在 ${condition}$ 时成立，在其余的点上可能不成立",
    )
    POLE_IN_RANGE = (
        "it holds for ${condition}$; elsewhere an integrand has a pole inside its range",
        "在 ${condition}$ 时成立；其余情形下被积函数在积分区间内有极点",
    )
    JUDGES_DISAGREE = ("SymPy and the numerics do not agree on its value", "SymPy 与数值计算给出的值不一致")
    FAILURE_UNCONFIRMED = ("SymPy does not confirm the numeric failure", "SymPy 没有证实数值上的不成立")
    PROVER_STOPPED = ("the prover {why}", "证明器{why}")
    FAILURE_UNCHECKED = ("it seems to fail numerically, but the prover {why}", "数值上似乎不成立，但证明器{why}")
