"""All that the pages say in their own voice, in both languages."""

import re
from dataclasses import dataclass

from melon_proofs.claims.authoring.words import Language
from melon_proofs.report.documents.page import Badge, Inline, Text
from melon_proofs.results import Verdict


@dataclass(frozen=True)
class Phrase:
    en: str
    zh: str

    def text(self, language: Language, **parts: Inline | Text) -> Text:
        """The phrase with each `{name}` filled in. What is filled in is never read as a template."""
        filled: list[Inline] = []
        for n, piece in enumerate(re.split(r"\{(\w+)\}", self.zh if language == "zh" else self.en)):
            part = parts[piece] if n % 2 else piece
            filled += part if isinstance(part, tuple) else [part]
        return tuple(part for part in filled if part != "")

    def plain(self, language: Language, **parts: str) -> str:
        return "".join(map(str, self.text(language, **parts)))


def badge(verdict: Verdict, language: Language) -> Badge:
    return Badge(verdict, VERDICTS[verdict].plain(language))


VERDICTS = {verdict: Phrase(verdict.word.text("en"), verdict.word.text("zh")) for verdict in Verdict}
MEANINGS = {
    Verdict.PROVED: Phrase(
        "Shown for all values and sizes that the conditions allow, or computed exactly and in full. The words "
        "that lead to the formulas, and that join them, are not checked by the prover.",
        "对条件允许的一切取值和规模都成立，或已精确、完整地算出。引出和衔接各式的文字不经证明器检验。",
    ),
    Verdict.TESTED: Phrase(
        "Not proved in full, but it held in every case tried.", "尚未完全证明，但在试过的每个情形下都成立。"
    ),
    Verdict.REFUTED: Phrase("False as stated: see the counterexample.", "按此表述不成立，见反例。"),
    Verdict.UNDECIDED: Phrase("Neither confirmed nor refuted.", "既未得到证实，也未被推翻。"),
    Verdict.UNREAD: Phrase("A formula could not be read, so it was not checked.", "有公式无法解析，因此未经检验。"),
    Verdict.GIVEN: Phrase("It claims nothing that could be checked.", "其中没有可供检验的论断。"),
}

# Punctuation
COMMA = Phrase(", ", "，")
SEMICOLON = Phrase("; ", "；")
SPACE = Phrase(" ", "")
LIST_COMMA = Phrase(", ", "、")
ASIDE = Phrase("({text}.)", "（{text}。）")
LABELLED = Phrase("{label}: {text}", "{label}：{text}")

# Statements and derivations
DERIVATION = Phrase("Statement and derivation", "命题与推导")
STATEMENT_NUMBER = Phrase("Statement {number}", "命题 {number}")
CONDITIONS = Phrase("Conditions", "条件")
DEFINITIONS = Phrase("Definitions", "定义")
AS_IN = Phrase("those of statement {number}", "同命题 {number}")
DEFINED_IN = Phrase("{names} as in statement {number}", "{names} 同命题 {number}")
VALUE = Phrase("Stated value", "命题给出的值")
TO_SHOW = Phrase("To show", "求证")
START = Phrase("Start from:", "从下式出发：")
DERIVED = Phrase("The engine derived this line.", "这一行由引擎推导得出。")
ASSUMING = Phrase("Assuming {conditions}.", "前提：{conditions}。")
ENGINE_SAYS = Phrase("The engine reports: {reason}", "引擎报告：{reason}")
PASSAGES = {"definition": Phrase("definition", "定义"), "prose": Phrase("in words, unchecked", "文字论证，未经检验")}
ONLY_WITNESSES = Phrase(
    "No step leads from the left side to the right: only the witnesses' runs join them.",
    "左边到右边没有推导，二者的关系只由见证程序的运行结果支持。",
)
ONLY_WORDS = Phrase(
    "No step leads from the left side to the right, and no witness measures it: only the words join them.",
    "左边到右边没有推导，也没有见证程序测量左边，二者的关系只由文字说明。",
)

# The statement that is the title
RESULT = Phrase("The result", "主要结论")
RESULT_IN_FORMULA = Phrase("{link} has its notation, conditions and steps.", "记号、条件与推导见{link}。")
RESULT_IN_FACT = Phrase("{link} says how far it was checked.", "检验情况见{link}。")
RESULT_IN_PASSAGE = Phrase("See {link}.", "见{link}。")
ITS_PLACE = Phrase("its place in the derivation", "推导中的相应位置")
RESTS_ON_PROSE = Phrase(
    "Only words lead to it from the checked statements, and no verdict here covers it.",
    "从已检验的命题到此式只有文字论证，本页的判定不涵盖此式。",
)
RESTS_ON_LEMMA = Phrase(
    "The prover has this result as a lemma ({lemma}), so its proof is no independent check.",
    "证明器把这个结论当作已知引理（{lemma}），因此它给出的证明不算独立的检验。",
)
FOOTINGS = {"prose": Phrase("result in words", "结论靠文字论证"), "lemma": Phrase("result is a lemma", "结论即引理")}

QUANTITY = r"\text{the quantity}"  # for a bound whose author gave no `quantity`

# The words that the engine puts in \text, in a value or an assumption
IN_FORMULAS = (
    Phrase("true", "真"),
    Phrase("false", "假"),
    Phrase("otherwise", "其他"),
    Phrase("undefined", "无定义"),
    Phrase("value", "值"),
    Phrase("None", "无"),
    Phrase("the quantity", "该量"),
    Phrase("random, and the expectations exist", "是随机变量，且各期望存在"),
    Phrase("the expectations exist", "各期望存在"),
    Phrase("not random", "不是随机变量"),
    Phrase("is a distribution", "是一个分布"),
    Phrase("the", "各"),
    Phrase("are independent", "相互独立"),
    Phrase("a density in", "关于"),
    Phrase("is the mass of a cell over its width", "的密度是小区间的概率除以其宽度"),
    Phrase("the constant may depend on all but", "常数可依赖于其余各量，但不依赖于"),
    Phrase("is discrete", "是离散的"),
    Phrase("is a precision", "是精度"),
    Phrase("is a rate", "是速率参数"),
    Phrase("is a scale", "是尺度参数"),
    Phrase("is the standard deviation", "是标准差"),
    Phrase("is the expected return", "是期望回报"),
    Phrase("is the expected reward", "是期望奖赏"),
    Phrase("is the standard normal distribution function", "是标准正态分布函数"),
    Phrase("is the digamma function", "是双伽马函数"),
    Phrase("is invertible", "可逆"),
    Phrase("is a power", "是幂"),
    Phrase("is a name", "是名称"),
    Phrase("a geometric variable counts trials", "几何分布计的是试验次数"),
    Phrase("a geometric variable counts failures", "几何分布计的是失败次数"),
    Phrase("a normal law is written with its variance", "正态分布的第二个参数是方差"),
    Phrase("a normal law is written with its deviation", "正态分布的第二个参数是标准差"),
    Phrase("a Markov decision process that does not change with time", "不随时间变化的马尔可夫决策过程"),
    Phrase("a row of a matrix is written as a column", "矩阵的一行写成列向量"),
    Phrase("a derivative by a matrix has the shape of its transpose", "对矩阵的导数与其转置同形"),
    Phrase("a number is added to each entry of a vector", "数加到向量的每个分量上"),
    Phrase("a row is added to each row of a matrix", "行向量加到矩阵的每一行上"),
    Phrase("drops an added constant", "略去一个相加的常数"),
    Phrase("the factor may be any number", "比例系数可以是任意数"),
    Phrase("each optimum is unique", "各最优解唯一"),
    Phrase("a gradient is a row", "梯度写成行向量"),
    Phrase("a Jacobian has a row for each output", "雅可比矩阵的每一行对应一个输出"),
    Phrase("a Jacobian has a column for each output", "雅可比矩阵的每一列对应一个输出"),
    Phrase("an integral with no limits is a weighted sum", "没有上下限的积分视为加权和"),
)

# What was tested
WHAT_WAS_TESTED = Phrase("What was tested", "测试了什么")
NUMBERED_STEP_TESTED = Phrase(
    "Step {number} has no proof here. Its two sides were compared at {cases} points that meet the conditions.",
    "第 {number} 步在此没有证明，只在满足条件的 {cases} 个点上比较了两边。",
)
STEP_TESTED = Phrase(
    "There is no proof here. The two sides were compared at {cases} points that meet the conditions.",
    "此处没有证明，只在满足条件的 {cases} 个点上比较了两边。",
)
WITNESS_TESTED = Phrase("{method} ({cases}).", "{method}（{cases}）。")
NO_FURTHER = Phrase("Other cases were not checked.", "其他情形未经验证。")

# Worked examples
EXAMPLE = Phrase("Worked example", "算例")
FIGURES = Phrase("In pictures", "图示")
TAKE = Phrase("Take {values}.", "取 {values}。")
SAME_NUMBERS = Phrase("Take the numbers of statement {number}.", "沿用命题 {number} 的数值。")
OTHER_NUMBERS = Phrase(
    "Take the numbers of statement {number}, with {values}.", "沿用命题 {number} 的数值，并取 {values}。"
)
THEN = Phrase("Then {values}.", "则 {values}。")
VALUE_IS = Phrase("The formula gives {value}.", "公式给出 {value}。")
EVERY_LINE_IS = Phrase("Every line comes to {value}.", "每一行都等于 {value}。")
UP_TO_STEP = Phrase("Up to step {last}, each side is {value}.", "到第 {last} 步为止，各边都是 {value}。")
STEP_GIVES = Phrase("Step {number} gives {value}.", "第 {number} 步得 {value}。")
STEPS_GIVE = Phrase("Steps {number} to {last} give {value}.", "第 {number} 至 {last} 步都得 {value}。")
LEFT_IS = Phrase("The left side is {value}.", "左边为 {value}。")
RIGHT_IS = Phrase("The right side is {value}.", "右边为 {value}。")
WITNESS_FINDS = Phrase("Really carrying it out gives {value}.", "实际做一遍，得到 {value}。")
YOUR_NUMBERS = Phrase("With your numbers", "代入你的数值")
NO_VALUE = Phrase("(no value here)", "（在此处没有值）")

# Evidence
EVIDENCE = Phrase("How it was checked", "如何验证")
METHODS = {
    "enumeration": Phrase("Enumeration", "穷举"),
    "simulation": Phrase("Simulation", "随机模拟"),
    "property": Phrase("Property test", "性质测试"),
    "precision": Phrase("High-precision calculation", "高精度计算"),
    "running": Phrase("Real run", "实际运行"),
}
RECALCULATION = Phrase("Recalculation", "复算")
RECOMPUTES = Phrase(
    "It only works the formula out again, and does not run what the formula describes.",
    "它只是把公式再算一遍，并未实际运行公式所描述的过程。",
)
METHOD_IN_STATEMENT = Phrase("{method}, for statement {number}", "{method}（命题 {number}）")
BY_LEMMA = Phrase("The prover's lemmas: {lemmas}.", "证明器用到的引理：{lemmas}。")
TAKEN_FOR_GRANTED = Phrase("What the lines take for granted", "各行默认的前提")
SIZES = Phrase("Sizes and indices", "规模与下标")
ALL_PROVED = Phrase(
    "Every step is proved, for all values that the conditions allow.", "每一步都对条件允许的一切取值得到证明。"
)
SOME_PROVED = (
    Phrase("Every step of statement {numbers} is proved.", "命题 {numbers} 的每一步都得到证明。"),
    Phrase("Every step of statements {numbers} is proved.", "命题 {numbers} 的每一步都得到证明。"),
)
ONE_CASE = Phrase("1 case", "1 个情形")
CASES = Phrase("{count} cases", "{count} 个情形")
DRAWS = Phrase("{count} draws", "{count} 次抽样")
FOR_EXAMPLE = Phrase("For example: {values}.", "例如：{values}。")
AGREES = Phrase("It agrees on {cases}.", "共 {cases}，与命题相符。")
AGREES_WITHIN = Phrase("It agrees on {cases}, within {tolerance}.", "共 {cases}，在 {tolerance} 的误差内与命题相符。")
DISAGREES = Phrase("It disagrees with the statement.", "结果与命题不符。")
BROKEN = Phrase("It gave no usable result.", "没有得到可用的结果。")
RUN_AT = Phrase("Run for {values}.", "取值：{values}。")
COMPARED_WITH = Phrase("Compared with {formula}.", "比较对象是 {formula}。")
LEFT_OUT = Phrase("Left out for breaking the conditions: {cases}.", "另有 {cases}不满足条件，未计入。")
MARGINS = Phrase(
    "The margins come from the {bound} inequality: a true statement falls outside them with chance at most {chance}.",
    "误差界来自 {bound} 不等式：正确的命题落在界外的概率不超过 {chance}。",
)
FOUND = Phrase("found", "实测值")
MARGIN = Phrase("margin", "误差界")
FORMULA = Phrase("formula", "公式值")

# Slips and counterexamples
SLIPS = Phrase("Common slips", "常见错误")
SLIP_NUMBER = Phrase("Slip {number}.", "错误 {number}")
SLIP_IN_STATEMENT = Phrase("Slip {number}, in statement {statement}.", "错误 {number}（命题 {statement}）")
SLIP_CONDITIONS = Phrase("With these conditions instead", "改用这些条件")
SLIP_DEFINITIONS = Phrase("With these definitions instead", "改用这些定义")
NONE = Phrase("none", "无")
COUNTEREXAMPLE_AT = Phrase("Counterexample: {values}.", "反例：{values}。")
RANDOM_INPUTS = Phrase("A counterexample with random inputs", "输入为随机数的反例")
LEFT_SIDE = Phrase("Left side", "左边")
RIGHT_SIDE = Phrase("Right side", "右边")
REALLY = Phrase("What really comes out", "实际结果")
SLIP_GIVES = Phrase("What the slip gives", "错误说法给出")
STATEMENT_GIVES = Phrase("What the statement gives", "命题给出")

# Sources
MISTAKES = Phrase("Mistakes in the sources", "原始资料中的错误")
THE_BOOK = Phrase("The book", "原书")
A_TRANSCRIPTION = Phrase("A transcription of the book", "原书的转录本")
IN_STUDY_NOTE = Phrase("Study note {place}", "读者笔记 {place}")
SOME_NOTES = Phrase("The notes", "笔记")
CORRECT = Phrase("Correct", "更正")
TRAP = Phrase("The usual account", "通常的说法")
CAVEAT = Phrase("Our caveat", "我们的提醒")
SOURCE = Phrase("Source", "出处")
BOOK = Phrase("Zhou Zhihua, Machine Learning (the Watermelon Book): {places}", "周志华《机器学习》（西瓜书）：{places}")
SECTION = Phrase("section {number}", "第 {number} 节")
EQUATION = Phrase("equation {number}", "式 {number}")
EQUATIONS = Phrase("equations {number}", "式 {number}")
EXERCISE = Phrase("exercise {number}", "习题 {number}")
NOTES = Phrase("Two readers' study notes (A and B): {places}", "两份读者笔记（A 和 B）：{places}")

# The pages round the lessons
LANGUAGE_NAME = Phrase("English", "中文")
CONTENTS = Phrase("Contents", "目录")
PREVIOUS = Phrase("Previous: {title}", "上一篇：{title}")
NEXT = Phrase("Next: {title}", "下一篇：{title}")
INDEX = Phrase("Index", "总目录")
BOOK_TITLE = Phrase("The Watermelon Book, checked line by line", "西瓜书公式逐行验证")
OTHER_TITLE = Phrase("Derivations", "公式推导")
ABOUT = Phrase(
    "Each page works out one result, a line and a reason at a time, and says how it was checked. "
    "Every formula, verdict and figure comes from a run of {command}.",
    "每一页推导一个结论，逐行给出理由，并说明验证方法。所有公式、判定和图都来自 {command} 的实际运行。",
)
TALLY = Phrase("Claims: {count} ({verdicts}).", "共 {count} 个结论（{verdicts}）。")
COVERAGE = Phrase("Coverage", "覆盖情况")
CHAPTER = Phrase("Chapter", "章")
CHAPTER_TITLE = Phrase("{number}. {title}", "第 {number} 章 {title}")
CLAIMS = Phrase("Claims", "结论数")
SOME_OF = Phrase("{some} of {all}", "{some} / {all}")
EQUATIONS_COVERED = Phrase("Equations", "公式数")
TOTAL = Phrase("All", "合计")
CLAIM = Phrase("Claim", "结论")
SECTIONS = Phrase("§", "节")
EQUATION_NUMBERS = Phrase("Eq.", "式")
VERDICT = Phrase("Verdict", "判定")
BY_EQUATION = Phrase("By equation number", "按公式编号查找")
ABOUT_EQUATIONS = Phrase(
    "The numbers are the book's, and each link leads to the very line. In a terminal, {command} finds the same lesson.",
    "编号与原书一致，链接直达该式所在的行。在终端中用 {command} 也能找到同样的讲解。",
)
ABOUT_MISTAKES = Phrase(
    "The entries are grouped by how well they are attested. Only those under “{official}” are known to be "
    "acknowledged by the author. Printings differ, so your copy may already be right.",
    "各条按证据来源分组。只有列在“{official}”之下的，才是已知经作者确认的。各印次内容不同，你手中的版本可能已经改正。",
)
GLOSSARY = Phrase("Glossary", "术语表")
TERM = Phrase("Term", "术语")
TRANSLATION = Phrase("Chinese", "英文")
MEANING = Phrase("Meaning", "含义")
SEE_LESSON = Phrase("Lesson", "讲解")
SEVERAL = Phrase("{count} claims match. Choose one:", "有 {count} 个结论符合，请选择其一：")
