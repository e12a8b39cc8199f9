"""The process that reads files for a Reader: one pickled request in, one pickled answer out."""

import ctypes
import gc
import os
import pickle
import signal
import sys
import threading
from contextlib import suppress
from importlib import import_module

from knowledge.errors import Refused

_PR_SET_PDEATHSIG = 1


def _die_with(parent: int) -> None:
    if sys.platform == "linux":  # the kernel does it, even while a parser hangs holding the GIL
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        if os.getppid() != parent:
            os._exit(1)
    else:
        threading.Thread(target=_watch, args=[parent], daemon=True).start()


def _watch(parent: int) -> None:
    import psutil

    with suppress(psutil.NoSuchProcess):
        psutil.Process(parent).wait()
    os._exit(1)


def main() -> None:
    _die_with(int(sys.argv[1]))
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a parser prints must not end up among the answers
    for module in ("chardet", "knowledge.reading.pdf"):
        import_module(module)
    gc.set_threshold(50_000)  # parsing makes many small objects and few cycles
    requests = os.fdopen(0, "rb")
    while requests.peek(1):
        function, name, data = pickle.load(requests)
        try:
            pickle.dump(function(name, data), answers)
        except Refused as refusal:
            pickle.dump(str(refusal), answers)
        answers.flush()


if __name__ == "__main__":
    main()
