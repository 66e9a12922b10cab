"""Why a claim, a witness or a slip does not do what it should."""

from melon_proofs.reasons import Code


class Claims(Code):
    CASE_WITHOUT_VALUE = ("a case has no value", "有一个情形没有值")
    DERIVED_FIRST = ("a derived step needs a line before it", "自动推导的步骤前面需要有一行")
    STEP_WITHOUT_RELATION = ("a step starts with its relation, such as =", "每一步应以 = 之类的关系符开头")
    SEVERAL_CHAINS = (
        "this is more than one chain: make each a formula of its own",
        "这里不止一条推导链：请把每条写成单独的公式",
    )
    NOTHING_DERIVED = ("nothing was derived", "没有推导出结果")
    DERIVED_UNREAD = ("the derived line ${line}$ cannot be read", "无法解析推导出的式子 ${line}$")
    NO_CASE = ("it gave no case", "没有给出任何情形")
    NO_CASE_HAS_PROPERTY = ("none of its cases has the property", "没有一个情形具有该性质")
    SIMULATION_OF_PROPERTY = (
        "a simulation estimates a value, and cannot judge a property",
        "模拟只能估计数值，不能判断性质",
    )
    CASE_WITH_NAN = ("a case holds a NaN", "有一个情形含有 NaN")
    PREDICATE_INPUT_MISSING = (
        "its cases have no {name}, which a predicate asks for",
        "判定函数需要 {name}，各情形却没有给出",
    )
    PREDICATE_FAILED = ("a predicate failed: {error}", "判定函数出错：{error}")
    PREDICATE_NOT_BOOLEAN = ("a predicate must give a truth value", "判定函数必须返回真假值")
    PREDICATE_NOT_PER_CASE = (
        "on Cases, a predicate must give a truth value for each case",
        "对于 Cases，判定函数必须为每个情形返回真假值",
    )
    NO_CHAIN = (
        "it has witnesses or slips but no chain; a fact's go on the fact",
        "有见证程序或常见错误，却没有推导链；属于事实的应写在该事实上",
    )
    MEASURE_UNSTATED = (
        "the chain does not relate its first line to its last: say what the witness measures",
        "推导链没有把首行与末行联系起来：请说明见证程序测量的是什么",
    )
    RAGGED_CASES = (
        "the arrays of one Cases have the lengths {lengths}: for a single case, use Case",
        "同一个 Cases 中各数组的长度为 {lengths}：单个情形请用 Case",
    )
    VALUE_MISSING = ("its cases have no {name}, which is to be the value", "各情形没有给出应作为值的 {name}")
    DRAWS_WITHOUT_SIMULATION = ("only a witness by_simulation gives Draws", "只有 by_simulation 的见证程序才给出 Draws")
    SIMULATION_WITHOUT_DRAWS = (
        "a witness by_simulation gives Draws; for a seeded run with a tolerance, use by_running",
        "by_simulation 的见证程序应给出 Draws；固定种子并带容差的运行请用 by_running",
    )
    INPUT_IS_NAN = ("its input {name} is NaN", "输入 {name} 是 NaN")
    FOLLOWED_WITHOUT_CASE = (
        "a witness that follows a term gives each point as a Case",
        "跟踪某一项的见证程序应把每个点作为 Case 给出",
    )
    CANNOT_FOLLOW = ("${side}$ cannot be followed: {why}", "无法跟踪 ${side}$：{why}")
    FOUND_NAN = ("it found a NaN", "得到了 NaN")
    NUMBERS_ARE_PROPORTIONAL = (
        "any two numbers are proportional: let the witness measure a vector",
        "任意两个数都成比例：请让见证程序测量向量",
    )
    RELATION_WITHOUT_WITNESS = ("no witness can be compared by ${relation}$", "见证程序无法按 ${relation}$ 比较")
    EVALUATOR_LEAVES = ("the evaluator leaves it {verdict}", "数值检验的结论是{verdict}")
    HELD_ON_EVERY_CASE = ("it held on every case tried", "它在试过的每个情形下都成立")
    SLIP_NOT_LATEX = ("the slip of a formula is LaTeX, not {value}", "公式的常见错误应是 LaTeX，而不是 {value}")
    SLIP_NEEDS_RELATION = (
        "the chain does not relate its first line to its last: write the slip as a whole relation",
        "推导链没有把首行与末行联系起来：请把常见错误写成完整的关系式",
    )
    NUMBERS_BREAK_CONDITIONS = ("they break the conditions", "它们不满足条件")
    CLAIM_WITHOUT_FORMULA = ("{claim} has no formula", "{claim} 没有公式")
    RAGGED_TABLE = ("each row needs {count} cells", "每行需要 {count} 个单元格")
    IRREGULAR_INPUT = ("{name} is not a number or a regular array of numbers", "{name} 不是数，也不是规则的数值数组")
    CASE_LACKS_PROPERTY = ("a case lacks the property", "有一个情形不具有该性质")
    ANOTHER_VALUE = ("it found another value", "得到了另一个值")
    NO_WITNESS_REFUTES = ("no witness refutes it", "没有见证程序推翻它")
    NO_WITNESS_MEASURES = ("no witness measures it", "没有见证程序测量它")
    NO_EXAMPLE = ("its numbers make no example: {why}", "所给数值构不成算例：{why}")
    ALL_CASES_OUTSIDE = ("all its {count} cases break the conditions", "全部 {count} 个情形都不满足条件")
    RAISED = ("it raised {kind}: {error}", "抛出了 {kind}: {error}")
    RAISED_AT = ("it raised {kind} at {place}: {error}", "在 {place} 抛出了 {kind}: {error}")
    INPUTS_MISFIT = (
        "its inputs do not fit ${side}$, which takes {wanted}: {why}",
        "它的输入与 ${side}$ 不符，该式需要 {wanted}：{why}",
    )
    NO_VALUE_AT = ("${side}$ has no value at ${at}$: {why}", "${side}$ 在 ${at}$ 处没有值：{why}")
    NO_VALUE = ("${side}$ has no value: {why}", "${side}$ 没有值：{why}")
    STEP_FAILS = ("step {place} is {verdict}", "第 {place} 步{verdict}")
    WITNESS_DISAGREES = ("the witness {name} disagrees", "见证程序 {name} 的结果与命题不符")
    WITNESS_BROKEN = ("the witness {name} gives no evidence", "见证程序 {name} 没有给出证据")
    SLIP_STANDS = ("slip {place} is not refuted", "错误 {place} 未被推翻")
    NO_WITNESS = ("it has no witness", "没有见证程序")
    IN_STATEMENT = ("in statement {place}, {why}", "命题 {place} 中，{why}")
    STATES_NOTHING = (
        "it states nothing: give it a chain, a formula or a fact",
        "它没有陈述任何内容：请给出推导链、公式或事实",
    )
    TABLE_BROKEN = ("the table {name} is broken: {why}", "表格 {name} 无法生成：{why}")
    NOT_VERIFIED = ("it could not be verified ({kind}: {error})", "无法验证（{kind}: {error}）")
    NO_VALUE_HERE = ("No value here for ${side}$: {why}.", "${side}$ 在此处没有值：{why}。")
