"""What a student is told of an answer."""

from collections.abc import Iterable
from typing import TypeAlias

from melon_proofs.claims import Words
from melon_proofs.reasons import Reason
from melon_proofs.report.math_text import prose_text

Complaint: TypeAlias = Words | Reason | str  # a string is shown as it is

NOT_FILLED = Words("The blank is not filled in.", "空还没有填。")


def hint(method: Words, form: Words) -> Words:
    english = " ".join(filter(None, ["Hint:", method.pick("en"), form.en]))
    return Words(english, f"提示：{method.pick('zh')}{form.zh}")


def known_slip(description: Words) -> Words:
    return Words(f"This is a known slip: {description.pick('en')}", f"这是一个常见错误：{description.pick('zh')}")


def told(complaints: Iterable[Complaint], lang: str) -> str:
    return "\n".join(
        c if isinstance(c, str) else prose_text(c.pick(lang) if isinstance(c, Words) else c.text(lang))
        for c in complaints
    )
