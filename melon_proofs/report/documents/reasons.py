"""The engine's reasons in Chinese. It gives them in English, and nests one in another after a colon."""

import re

from melon_proofs.report.documents.words import VERDICTS, Phrase

# {why} is a further reason, and {verdict} a verdict. Any other part is a name, a number or a formula.
REASONS = (
    Phrase("in statement {place}, {why}", "命题 {place} 中，{why}"),
    Phrase("step {place} is {verdict}: {why}", "第 {place} 步{verdict}：{why}"),
    Phrase("step {place} is {verdict}", "第 {place} 步{verdict}"),
    Phrase("slip {place} is not refuted: {why}", "错误 {place} 未被推翻：{why}"),
    Phrase("the witness {name} disagrees: {why}", "见证程序 {name} 的结果与命题不符：{why}"),
    Phrase("the witness {name} gives no evidence: {why}", "见证程序 {name} 没有给出证据：{why}"),
    Phrase("the table {name} is broken: {why}", "表格 {name} 无法生成：{why}"),
    Phrase("the evaluator leaves it {verdict}: {why}", "数值检验的结论是{verdict}：{why}"),
    Phrase("its numbers make no example: {why}", "所给数值构不成算例：{why}"),
    Phrase("a predicate failed: {why}", "判定函数出错：{why}"),
    Phrase("a side has no value: {why}", "有一边没有值：{why}"),
    Phrase("no point was found at which both sides have a value: {why}", "找不到两边都有值的点：{why}"),
    Phrase("${side}$ has no value at ${at}$: {why}", "${side}$ 在 ${at}$ 处没有值：{why}"),
    Phrase("${side}$ has no value: {why}", "${side}$ 没有值：{why}"),
    Phrase("No value here for ${side}$: {why}.", "${side}$ 在此处没有值：{why}。"),
    Phrase("no value for {names} (the keywords passed: none)", "缺少 {names} 的值"),
    Phrase("no value for {names} (the keywords passed: {passed})", "缺少 {names} 的值（已给出：{passed}）"),
    # Claims and their witnesses
    Phrase("it states nothing: give it a chain, a formula or a fact", "它没有陈述任何内容：请给出推导链、公式或事实"),
    Phrase("it has no witness", "没有见证程序"),
    Phrase("it found another value", "得到了另一个值"),
    Phrase("it gave no case", "没有给出任何情形"),
    Phrase("it found a NaN", "得到了 NaN"),
    Phrase("a case holds a NaN", "有一个情形含有 NaN"),
    Phrase("a case has no value", "有一个情形没有值"),
    Phrase("a case lacks the property", "有一个情形不具有该性质"),
    Phrase("none of its cases has the property", "没有一个情形具有该性质"),
    Phrase("all its {count} cases break the conditions", "全部 {count} 个情形都不满足条件"),
    Phrase("its cases have no {name}, which a predicate asks for", "判定函数需要 {name}，各情形却没有给出"),
    Phrase("a predicate must give a truth value", "判定函数必须返回真假值"),
    Phrase("they break the conditions", "它们不满足条件"),
    Phrase("no witness refutes it", "没有见证程序推翻它"),
    Phrase("no witness measures it", "没有见证程序测量它"),
    Phrase("it held on every case tried", "它在试过的每个情形下都成立"),
    # Steps
    Phrase("it depends on the unknown function {name}", "结果取决于未知函数 {name}"),
    Phrase("it depends on what {name} stands for", "结果取决于 {name} 的含义"),
    Phrase("no point was found that meets the conditions", "找不到满足条件的点"),
    Phrase("too few points were found at which to test it", "找到的可供检验的点太少"),
    Phrase("a proportion does not say what its constant may depend on", "比例式没有说明其常数可以依赖哪些量"),
    Phrase("an approximation with unknowns does not say where it is meant to hold", "含未知量的近似式没有说明适用范围"),
    Phrase(
        "the sides differ, and no printed digits say how close they are meant to be",
        "两边不相等，也没有小数位数表明应当有多接近",
    ),
    Phrase(
        "it holds only if the decimals that go into it were themselves rounded", "只有把代入的小数看作舍入值，它才成立"
    ),
    Phrase("the printed result is cut off, not rounded", "所写的结果是截断值，不是四舍五入值"),
    Phrase(
        "it seems to fail numerically, but there is no closed form to confirm that",
        "数值上似乎不成立，但没有闭式结果可以证实",
    ),
    Phrase("a limit or a series does not settle", "极限或级数没有稳定下来"),
    Phrase("an integral diverges, or converges too slowly to estimate", "积分发散，或收敛太慢而无法估计"),
    # Values
    Phrase("it takes more operations than the evaluator's limit", "所需运算量超出了求值的上限"),
    Phrase("a number is too large to compute", "数太大，无法计算"),
    Phrase("it divides by 0", "除数为 0"),
    Phrase("it takes the logarithm of 0", "对 0 取了对数"),
    Phrase("it takes the logarithm of a negative number", "对负数取了对数"),
    Phrase("it takes an even root of a negative number", "对负数开了偶次方"),
    Phrase("it takes the factorial of a negative number", "对负数取了阶乘"),
    Phrase("it inverts a singular matrix", "对奇异矩阵求了逆"),
    Phrase("the sizes of two matrices do not fit", "两个矩阵的大小不匹配"),
    Phrase("a matrix that must be square is not", "应为方阵的矩阵不是方阵"),
    Phrase("an index lies outside its matrix", "下标超出了矩阵的范围"),
    Phrase("{name} has no member at {place}", "{name} 没有下标为 {place} 的项"),
)
_VERDICTS = {str(verdict): phrase.zh for verdict, phrase in VERDICTS.items()}
_UNKNOWN = Phrase("{why}", "（英文原文）{why}")


def in_chinese(reason: str) -> str:
    """What has no entry, such as a Python error, is marked as the English original."""
    for phrase in REASONS:
        if found := re.fullmatch(re.sub(r"\\\{(\w+)\\\}", _group, re.escape(phrase.en)), reason, re.DOTALL):
            parts = found.groupdict()
            parts |= {"why": in_chinese(parts["why"])} if "why" in parts else {}
            parts |= {"verdict": _VERDICTS[parts["verdict"]]} if "verdict" in parts else {}
            return phrase.plain("zh", **parts)
    if reason.endswith("."):
        return in_chinese(reason[:-1]) + "。"
    return _UNKNOWN.plain("zh", why=reason)


def _group(slot: re.Match[str]) -> str:
    pattern = {"verdict": "|".join(_VERDICTS), "why": ".+"}.get(slot[1], "[^:]+?")
    return f"(?P<{slot[1]}>{pattern})"
