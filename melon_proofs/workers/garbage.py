"""Trees and numbers hold few cycles, so Python's frequent collections of garbage cost much and find little."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_YOUNG_OBJECTS = 50_000  # that may pile up before a collection


@contextmanager
def rare_collections() -> Iterator[None]:
    usual = gc.get_threshold()
    gc.set_threshold(usual[0] and max(usual[0], _YOUNG_OBJECTS))  # 0 means never
    try:
        yield
    finally:
        gc.set_threshold(*usual)
