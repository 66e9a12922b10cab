"""Finding claims as a reader asks for them: by a topic in either language, as well as by id or equation number."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress

from melon_proofs.book import glossary
from melon_proofs.book.chapters import CHAPTERS
from melon_proofs.book.loader import Entry, UnknownId, catalogue, find
from melon_proofs.claims import Words
from melon_proofs.latex.tokens import is_chinese

_CHINESE = "\u3400-\u9fff"
_WORD = re.compile(rf"[{_CHINESE}]|[^\W_{_CHINESE}]+")
_SHORTEST_STEM = 4  # letters; anything shorter, such as EM, must be a whole word


def look_up(wanted: Sequence[str]) -> list[Entry]:
    """As `find`, but what is no id is a topic. Several words are first taken as one phrase. Raises NotFound."""
    with suppress(UnknownId):
        return find(wanted)
    with suppress(UnknownId):
        return _one(" ".join(wanted))
    return list(dict.fromkeys(entry for each in wanted for entry in _one(each)))


def about(topic: str) -> list[Entry]:
    """The claims that bear that very name, then those that mention it, each in reading order."""
    wanted = "".join(_words(topic))
    terms = [term for group in glossary.topics() for term in group.terms]
    named, mentioning = [], []
    for entry in catalogue() if wanted else ():
        claim = entry.claim
        texts = [*claim.keywords, claim.title, *(term.name for term in terms if term.claim == claim.id)]
        names = [name for text in texts for name in _names(text)]
        if wanted in map("".join, names):
            named.append(entry)
        elif any(_mentions(name, wanted) for name in (*names, *_names(CHAPTERS[claim.id.partition(".")[0]]))):
            mentioning.append(entry)
    return named + mentioning


def _one(wanted: str) -> list[Entry]:
    try:
        return find([wanted])
    except UnknownId as unknown:
        if found := about(wanted):
            return found
        for term in (term for group in glossary.topics() for term in group.terms):
            if _words(wanted) in _names(term.name):
                meaning = term.meaning.pick("zh" if is_chinese(wanted) else "en")
                raise UnknownId(f"No claim teaches {wanted!r}. The glossary says: {meaning}") from None
        raise UnknownId(f"No claim has the id or topic {wanted!r}. {unknown.hint}") from None


def _words(text: str) -> list[str]:
    """Each Chinese character is a word. Capitals, hyphens and full-width forms do not count."""
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold())


def _names(text: Words) -> Iterator[list[str]]:
    """One entry may list several, as in "instance, sample" and "support vector machine (SVM)"."""
    return (_words(name) for whole in (text.en, text.zh) for name in (whole, *re.split("[,()、（）]", whole)) if name)


def _mentions(name: Sequence[str], wanted: str) -> bool:
    """From the start of a word: "backprop" is in "back-propagation", and "kernels" in "kernel trick"."""
    runs = {"".join(name[start:end]) for start in range(len(name)) for end in range(start + 1, len(name) + 1)}
    if len(wanted) >= _SHORTEST_STEM:
        return wanted.removesuffix("s") in runs or any(run.startswith(wanted) for run in runs)
    return wanted in runs
