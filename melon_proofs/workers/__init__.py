"""Work in other processes: spread over the cores, or under hard limits of time and memory."""

from melon_proofs.workers.garbage import rare_collections
from melon_proofs.workers.limited import Stopped, call_limited, unanswered_calls, warm_up
from melon_proofs.workers.spreading import cores, run_each

__all__ = ["Stopped", "call_limited", "cores", "rare_collections", "run_each", "unanswered_calls", "warm_up"]
