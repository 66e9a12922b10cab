"""A lesson's worked examples: its tables, and small numbers put through each statement."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import groupby

from melon_proofs.claims import Claim
from melon_proofs.claims.outcomes import ClaimResult, Worked
from melon_proofs.report.documents import words
from melon_proofs.report.documents.page import Block, Math, Paragraph, Table, Text
from melon_proofs.report.documents.vocabulary import Vocabulary
from melon_proofs.report.documents.voice import SOME_NUMBER, Voice

_MOST_DECIMALS = 4
_WORTH_REFERRING_TO = 3  # values that two statements share


def examples(claim: Claim, result: ClaimResult, vocabulary: Vocabulary, voice: Voice) -> Iterator[Block]:
    for table in result.tables:
        yield Paragraph(voice.prose(table.caption))
        cells = (table.columns, *(table.rows if voice.sampled else ()))
        header, *rows = (tuple(voice.prose(vocabulary.whole(cell)) for cell in row) for row in cells)
        yield Table(header, tuple(rows))
    in_full: dict[int, Worked] = {}  # the numbers that an author chose, by the statement that sets them out
    for number, (written, statement) in enumerate(zip(claim.statements, result.statements, strict=False), 1):
        worked, is_chosen = statement.worked, getattr(written, "numbers", None)
        if not worked or not (is_chosen or (voice.sampled and _is_by_hand(worked))):
            continue
        referred = _referring(worked, in_full, voice) if is_chosen else ()
        in_full |= {number: worked} if is_chosen and not referred else {}
        text = voice.sentences(referred or inputs(worked, voice), _outputs(worked, voice))
        label = voice.labelled(words.STATEMENT_NUMBER, text, number=str(number))
        yield Paragraph(label if len(result.statements) > 1 else text)


def inputs(worked: Worked, voice: Voice) -> Text:
    taken = voice.say(words.TAKE, values=voice.values(worked.at)) if worked.at else ()
    return voice.sentences(taken, _then(worked.definitions, voice))


def _then(definitions: Mapping[str, str], voice: Voice) -> Text:
    return voice.say(words.THEN, values=voice.values(definitions)) if definitions else ()


def _referring(worked: Worked, earlier: Mapping[int, Worked], voice: Voice) -> Text:
    """The inputs as they differ from those of an earlier statement, if one has enough of them."""

    def changed(values: Mapping[str, str], number: int) -> dict[str, str]:
        before = earlier[number].at | earlier[number].definitions
        return {name: value for name, value in values.items() if before.get(name) != value}

    nearest = min(earlier, key=lambda number: len(changed(worked.at, number)), default=None)
    if nearest is None or len(worked.at) - len(own := changed(worked.at, nearest)) < _WORTH_REFERRING_TO:
        return ()
    taken = voice.say(words.OTHER_NUMBERS if own else words.SAME_NUMBERS, number=str(nearest), values=voice.values(own))
    return voice.sentences(taken, _then(changed(worked.definitions, nearest), voice))


def _is_by_hand(worked: Worked) -> bool:
    """A witness's case that is full of random decimals makes no example."""
    return len(re.findall(r"\.\d{4}", " ".join(worked.at.values()))) <= _MOST_DECIMALS


def _outputs(worked: Worked, voice: Voice) -> Text:
    """The first value is that of the left side, and each other is what a step gives."""
    lines, last, steps = [], -1, len(worked.values) - 1
    for _, same in groupby(worked.values, key=_exactly):
        run = list(same)
        first, last = last + 1, last + len(run)
        value = next((value for value in run if value and "." not in value), run[0])
        if (first, last) == (0, steps):
            phrase = words.EVERY_LINE_IS if steps else words.VALUE_IS
        elif first == 0:
            phrase = words.UP_TO_STEP if last else words.LEFT_IS
        else:
            phrase = words.RIGHT_IS if steps == 1 else words.STEP_GIVES if first == last else words.STEPS_GIVE
        lines += [voice.say(phrase, number=str(first), last=str(last), value=Math(value))] if value else []
    found = voice.say(words.WITNESS_FINDS, value=Math(worked.found)) if worked.found else ()
    return voice.sentences(*lines, found if voice.sampled else (SOME_NUMBER,))


def _exactly(value: str | None) -> Fraction | str | None:
    """One line may come to 0.8 and the next to 4/5."""
    number = re.sub(r"\\frac\{(\d+)\}\{(\d+)\}", r"\1/\2", value or "")
    return Fraction(number) if re.fullmatch(r"-?\d{1,30}(\.\d{1,30}|/[1-9]\d{0,30})?", number) else value
