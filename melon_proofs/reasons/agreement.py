"""Why a user's function does not agree with a formula, or could not be compared with it."""

from melon_proofs.reasons import Code


class Agreement(Code):
    PARAMETER_UNKNOWN = (
        "the parameter {name} is no letter of the formula, whose letters are {letters}",
        "参数 {name} 不是公式中的字母；公式中的字母有 {letters}",
    )
    PARAMETER_MISSING = (
        "the function has no parameter for ${letter}$: call it {name}",
        "函数缺少 ${letter}$ 对应的参数：请命名为 {name}",
    )
    NO_SIGNATURE = (
        "the function does not name its parameters: wrap it in a lambda",
        "函数没有给出参数名：请用 lambda 包装",
    )
    FUNCTION_UNDEFINED = ("the formula applies ${name}$, which nothing defines", "公式用到了没有定义的函数 ${name}$")
    FUNCTION_RAISED = ("the function raised {kind}: {error}", "函数抛出了 {kind}: {error}")
    NO_NUMBERS_RETURNED = ("the function returned a {kind}, and no numbers", "函数返回了 {kind}，而不是数")
    RETURNED_SHAPE = (
        "the function returned the shape {found}, where the formula has {needed}",
        "函数返回值的形状是 {found}，而公式的形状是 {needed}",
    )
