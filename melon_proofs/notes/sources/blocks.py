"""The names that authors give to examples, theorems and the like, in English and Chinese."""

import re

from melon_proofs.notes.regions import BlockKind

_WORDS = {
    BlockKind.DEFINITION: "definition 定义",
    BlockKind.THEOREM: "theorem lemma proposition corollary 定理 引理 命题 推论",
    BlockKind.PROOF: "proof 证明 证",
    BlockKind.EXAMPLE: "example counterexample 例题 例子 示例 举例 反例 例",
    BlockKind.EXERCISE: "exercise problem question homework 习题 练习题 练习 思考题 作业",
    BlockKind.SOLUTION: "solution answer 参考答案 解答 答案 解 答",
    BlockKind.ALGORITHM: "algorithm 算法",
    BlockKind.REMARK: "remark 注记",
}
# Only as the name of an environment, a directive or a class.
_NAMES = {
    BlockKind.DEFINITION: "def defn defi dfn",
    BlockKind.THEOREM: "thm theo lem prop prp cor coro claim fact property conjecture cnj",
    BlockKind.PROOF: "pf prf ieeeproof",
    BlockKind.EXAMPLE: "exm exmp exa eg",
    BlockKind.EXERCISE: "exr exer prob",
    BlockKind.SOLUTION: "sol soln",
    BlockKind.ALGORITHM: "alg algo algorithmic",
    BlockKind.REMARK: "rem rmk note tip hint important warning caution attention danger info admonition observation",
}
_KIND_OF_WORD = {word: kind for kind, words in _WORDS.items() for word in words.split()}
_KIND_OF_NAME = _KIND_OF_WORD | {name: kind for kind, names in _NAMES.items() for name in names.split()}

_WORD = rf"(?P<word>{'|'.join(sorted(_KIND_OF_WORD, key=len, reverse=True))})s?"
_NUMBER = r"(?:[A-Z]\.?)?\d+(?:[.-]\d+)*+"
_RUN_IN = re.compile(
    rf"[\[【]?(?=[^a-z])(?i:{_WORD}) ?(?P<number>{_NUMBER})?(?: ?[(（](?P<title>[^()（）\n]{{1,80}})[)）])?"
    r"(?: ?[.:：。、\]】]|[ \t]*\n|(?<=[\d)）]) (?=[^a-z]))"
)
_TITLE = re.compile(rf"[\d.、 ]*(?i:(?:worked |an? )?{_WORD})(?: ?{_NUMBER}|$| ?[.:：(（]| (?:of|to) )")


def block_kind(name: str) -> BlockKind | None:
    """What an environment, a directive or a class is, from a name such as `prf:lemma`, `thm-mean` or `example*`."""
    words = re.findall(r"[^\W\d_]+", name.lower().removeprefix("prf:"))
    return next(filter(None, (_KIND_OF_NAME.get(word.removeprefix("my")) for word in words)), None)


def titled_kind(title: str) -> BlockKind | None:
    """What a title such as "Exercises" or "Proof of the bound" announces."""
    found = _TITLE.match(title)
    return _KIND_OF_WORD.get(found["word"].lower()) if found else None


def kind_with_title(kind: BlockKind | None, title: str) -> BlockKind | None:
    """The title decides where the markup names no kind, or only a remark."""
    return titled_kind(title) or kind if kind in (None, BlockKind.REMARK) else kind


def run_in(paragraph: str) -> tuple[BlockKind, str] | None:
    """The kind and the title of a block that a paragraph opens with words such as "Example 2." or "证明："."""
    found = _RUN_IN.match(paragraph)
    word = found["word"].lower() if found else ""
    if not found or word not in _KIND_OF_WORD or word in ("problem", "question") and not found["number"]:
        return None
    return _KIND_OF_WORD[word], found["title"] or ""


def stressed(text: str) -> str:
    """Bold words without their markup. As the name of a block they get the full stop that the bold face stood for."""
    return text + "." if run_in(text + "\n") and not run_in(text) else text
