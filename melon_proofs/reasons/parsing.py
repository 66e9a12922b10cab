"""Why a piece of LaTeX is unread."""

from melon_proofs.reasons import Code


class Parsing(Code):
    NESTED_TOO_DEEP = ("nested deeper than the limit of {limit}", "嵌套超过了 {limit} 层的上限")
    CLOSES_NOTHING = ("this {bracket} closes nothing", "这个 {bracket} 没有对应的开括号")
    NEVER_CLOSED = ("this {bracket} is never closed", "这个 {bracket} 没有闭合")
    UNEXPECTED = ("{text} is not expected here", "此处不应出现 {text}")
    LIST_TOO_LONG = ("a list longer than the limit of {limit} parts", "列表超过了 {limit} 项的上限")
    MISSING_BEFORE = ("something is missing before {sign}", "{sign} 之前缺少内容")
    MISSING_HERE = ("something is missing here", "此处缺少内容")
    NUMBERS_SIDE_BY_SIDE = ("two numbers stand side by side", "两个数字并排出现")
    TOO_MANY_SCRIPTS = ("more scripts than the limit of {limit}", "上下标超过了 {limit} 个的上限")
    UNBRACED_DIGITS = (
        "LaTeX takes only the first digit; write {{{digits}}}",
        "LaTeX 只取第一位数字；请写成 {{{digits}}}",
    )
    TWO_EXPONENTS = ("two exponents in a row; braces must say which comes first", "连续两个指数；请用花括号表明先后")
    LACKS_ARGUMENT = ("{command} lacks an argument", "{command} 缺少参数")
    EMPTY_ENVIRONMENT = ("this environment is empty", "这个环境是空的")
    FORMULA_TOO_LONG = ("longer than the limit of {limit} characters", "超过了 {limit} 个字符的上限")
    UNKNOWN_SYMBOL = ("unknown symbol {symbol}", "未知符号 {symbol}")
    INLINE_CODE = ("code works this out when the note is built", "这部分由代码在生成文档时算出")
    UNKNOWN_COMMAND = ("unknown command {command}", "未知命令 {command}")
    ARGUMENT_MISSING = ("an argument is missing", "缺少一个参数")
    RELATION_MISSING = ("a relation such as = is missing", "缺少 = 之类的关系符")
    EXPRESSION_EXPECTED = ("an expression is expected, with no relation", "这里需要一个不含关系符的表达式")
    CONDITION_WITHOUT_RELATION = (r"a condition needs a relation such as > or \in", r"条件需要 > 或 \in 之类的关系符")
    NO_FORMULA = ("there is no formula", "没有公式")
    SECOND_STATEMENT = (
        "a second statement starts here; give conditions separately",
        "从这里开始是第二个命题；条件请另外给出",
    )
