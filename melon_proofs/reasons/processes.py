"""Why a worker gave no answer."""

from melon_proofs.reasons import Code


class Processes(Code):
    PROCESS_STOPPED = ("it did not end within {seconds} s, and was stopped", "它在 {seconds} 秒内没有结束，已被中止")
    PROCESS_DIED = ("its process died (exit status {status})", "它的进程意外退出（退出状态 {status}）")

    # These complete a sentence such as "the prover ...".
    WORKER_FAILED = ("failed ({kind}: {error})", "出错（{kind}: {error}）")
    OUT_OF_TIME = ("ran out of time ({seconds} s)", "超时（{seconds} 秒）")
    WORK_SPENT = ("reached its limit of work", "达到了运算量上限")
    NOT_STARTED = ("could not start ({error})", "无法启动（{error}）")
    DIED = ("died (exit status {status})", "意外退出（退出状态 {status}）")
    OUT_OF_MEMORY = ("ran out of memory", "内存不足")
