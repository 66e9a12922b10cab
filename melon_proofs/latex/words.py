"""Which runs of plain letters are one name."""

import re

from melon_proofs.latex import vocabulary as v

_SPACED_LETTERS = re.compile(r"[a-zA-Z](?: [a-z]){2,}(?![a-zA-Z])")
_APPLIED = re.compile(r"\s*(?:\\left\s*)?\(")


def spaced_word(text: str, start: int) -> str | None:
    """A name with a space after each letter, as programs that read print write it: d i s t, P r e c i s i o n."""
    found = _SPACED_LETTERS.match(text, start)
    if not found:
        return None
    letters, is_applied = found[0].replace(" ", ""), _APPLIED.match(text, found.end()) is not None
    if letters.lower() in v.SPACED_WORDS or (is_applied and letters in v.OPERATOR_WORDS | v.SHORT_WORDS):
        return found[0]
    is_spoken = len(re.findall("[aeiou]", letters)) > 1 and not re.search("[^aeiouy]{4}", letters)
    return found[0] if len(letters) > 5 and is_spoken and list(letters) != sorted(letters) else None


def is_word(run: str) -> bool:
    if run in v.OPERATOR_WORDS or run in v.METRICS or run in v.SHORT_WORDS or "\\_" in run:
        return True
    if any(0 <= run.find(word) <= 1 and len(run) <= len(word) + 2 for word in v.INNER_WORDS):
        return False
    in_order = run.lower() in "abcdefghijklmnopqrstuvwxyz"
    lower_case = sum(map(str.islower, run))
    return len(run) >= 4 and lower_case >= 3 and not in_order and re.search("[aeiouAEIOU]", run) is not None
