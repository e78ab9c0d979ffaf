"""The subprocess that runs vl-convert. It reads calls from stdin until that is closed."""

import os
import pickle
import re
import signal
import sys
from contextlib import suppress

import vl_convert

# What the library says once its own thread has died. Other errors are faults in a figure.
_THREAD_DIED = re.compile("Failed to (?:send|retrieve)")


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent process handles Ctrl+C
    with os.fdopen(os.dup(1), "wb") as replies, suppress(EOFError):
        os.dup2(2, 1)  # keeps the library's prints out of the replies
        while True:
            name, content, options = pickle.load(sys.stdin.buffer)
            try:
                reply = getattr(vl_convert, name)(content, **options)
            except ValueError as error:
                if _THREAD_DIED.match(str(error)):
                    raise
                reply = error
            pickle.dump(reply, replies)
            replies.flush()


if __name__ == "__main__":
    _serve()
