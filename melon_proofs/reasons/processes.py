"""Why work was stopped."""

from melon_proofs.reasons import Code


class Processes(Code):
    PROCESS_STOPPED = ("it did not end within {seconds} s, and was stopped", "它在 {seconds} 秒内没有结束，已被中止")
