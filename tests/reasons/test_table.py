import ast
import importlib
import pickle
import pkgutil
import re
from collections import Counter
from pathlib import Path
from string import Formatter

import melon_proofs.reasons
from melon_proofs.reasons import Code
from melon_proofs.reasons.claims import Claims
from melon_proofs.reasons.evaluation import Evaluation
from melon_proofs.results import Verdict

for module in pkgutil.iter_modules(melon_proofs.reasons.__path__):
    importlib.import_module(f"melon_proofs.reasons.{module.name}")
CODES = {
    f"{table.__name__}.{name}": code for table in Code.__subclasses__() for name, code in table.__members__.items()
}
SOURCES = [path.read_text("utf-8") for path in Path(melon_proofs.__file__).parent.rglob("*.py")]


def slots(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def test_no_two_reasons_share_a_code():
    assert [label for label, count in Counter(code.label for code in CODES.values()).items() if count > 1] == []


def test_each_reason_has_chinese_with_the_same_slots():
    assert [name for name, code in CODES.items() if slots(code.en) != slots(code.zh)] == []
    assert [name for name, code in CODES.items() if not re.search("[\u4e00-\u9fff]", code.zh)] == []


def test_each_reason_is_given_somewhere():
    used = {name for source in SOURCES for name in re.findall(r"\b[A-Z]\w+\.[A-Z_\d]+\b", source)}
    assert [name for name in CODES if name not in used and not name.startswith("Verdicts.")] == []


def test_each_reason_is_given_with_just_its_slots():
    trees = (ast.parse(source) for source in SOURCES if "melon_proofs.reasons" in source)
    calls = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call))
    named = ((ast.unparse(call.func), {keyword.arg for keyword in call.keywords}) for call in calls)
    assert [
        name for name, given in named if name in CODES and None not in given and given != slots(CODES[name].en)
    ] == []


def test_nested_reasons_are_told_in_either_language_and_cross_processes():
    cause = Evaluation.SIDE_WITHOUT_VALUE(why=Evaluation.DIVISION_BY_ZERO())
    reason = Claims.IN_STATEMENT(place=2, why=Claims.STEP_FAILS(place=1, verdict=Verdict.REFUTED.word).because(cause))
    assert str(reason) == "in statement 2, step 1 is refuted: a side has no value: it divides by 0"
    assert reason.text("zh") == "命题 2 中，第 1 步已推翻：有一边没有值：除数为 0"
    assert pickle.loads(pickle.dumps(reason)) == reason


def test_what_is_filled_in_is_never_read_as_a_template():
    assert str(Evaluation.DEPENDS_ON_MEANING(name="{why}")) == "it depends on what {why} stands for"
