"""Results kept on disk between runs, by all that they depend on."""

from melon_proofs.notes.cache.store import Cache, default_folder

__all__ = ["Cache", "default_folder"]
