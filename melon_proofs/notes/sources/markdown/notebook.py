"""The math in the Markdown cells of a Jupyter notebook."""

import json
from collections.abc import Iterator

from melon_proofs import limits
from melon_proofs.notes.regions import CannotRead
from melon_proofs.notes.sources.macros.expansion import Macros
from melon_proofs.notes.sources.markdown.reader import Neighbours, read_markdown
from melon_proofs.notes.sources.pages import Item, Page


def read_notebook(text: str, file: str, macros: Macros, neighbours: Neighbours) -> Iterator[Item]:
    cells = [(number, source) for number, kind, source in cells_of(text) if kind == "markdown"]
    if sum(source.count("\n") + 1 for _, source in cells) > limits.FILE_LINES:
        raise CannotRead(f"it has more than {limits.FILE_LINES:,} lines")
    for number, source in cells:
        yield from read_markdown(Page(source, file, number), macros, neighbours)
        yield "\n\n"


def cells_of(text: str) -> Iterator[tuple[int, str, str]]:
    """The number, the kind and the source of each."""
    try:
        notebook = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise CannotRead(f"it is not valid JSON: {error}") from error
    match notebook:
        case {"cells": list(cells)}:
            pass
        case {"nbformat": 3, "worksheets": [{"cells": list(cells)}]}:
            cells = list(map(_in_format_4, cells))
        case _:
            raise CannotRead("it is not a notebook of format 3 or 4: it has no list of cells, or several")
    for number, cell in enumerate(cells, 1):
        match cell:
            case {"cell_type": str(kind), "source": source} if (joined := _joined(source)) is not None:
                yield number, kind, _encodable(joined)
            case {"cell_type": str(kind)} if kind != "markdown":
                pass
            case _:
                raise CannotRead(f"its cell {number} is malformed")


def _in_format_4(cell: object) -> object:
    match cell:
        case {"cell_type": "heading", "level": int(level), "source": source} if (title := _joined(source)) is not None:
            return {"cell_type": "markdown", "source": f"{'#' * min(level, 6)} {' '.join(title.split())}"}
        case {"cell_type": "code", "input": source}:
            return {"cell_type": "code", "source": source}
    return cell


def _joined(source: object) -> str | None:
    """A source is a string, or a list of its lines."""
    if isinstance(source, list) and all(isinstance(line, str) for line in source):
        return "".join(source)
    return source if isinstance(source, str) else None


def _encodable(source: str) -> str:
    """JSON can spell half of a surrogate pair, which could not be printed."""
    return source.encode(errors="replace").decode()
