"""Ending cleanly on a signal, so that workers are stopped and unfinished files are removed."""

import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

# Python itself turns SIGINT, which is Ctrl-C, into an exception.
_ENDING_SIGNALS = [signal.SIGTERM]
if sys.platform != "win32":
    _ENDING_SIGNALS.append(signal.SIGHUP)


def _exit(number: int, frame: object) -> None:
    # A terminal that is closed may send its signal twice, which would cut the cleaning up short.
    signal.signal(number, signal.SIG_IGN)
    sys.exit(128 + number)


@contextmanager
def exiting_on_signals() -> Iterator[None]:
    """Raise SystemExit on SIGTERM or SIGHUP, unless the signal is ignored, as it is by `nohup`."""
    with ExitStack() as handlers:
        for number in _ENDING_SIGNALS:
            if signal.getsignal(number) == signal.SIG_DFL:
                # Only a program's main thread can handle signals.
                with suppress(ValueError):
                    signal.signal(number, _exit)
                    handlers.callback(signal.signal, number, signal.SIG_DFL)
        yield


def hold(is_held: bool) -> None:
    """Make the signals that end the command wait, or let them through again."""
    if sys.platform != "win32":
        action = signal.SIG_BLOCK if is_held else signal.SIG_UNBLOCK
        signal.pthread_sigmask(action, [signal.SIGINT, *_ENDING_SIGNALS])


def leave_to_parent() -> None:
    """Have a worker ignore the terminal's signals. Its parent gets them too, and then stops it."""
    for number in (signal.SIGINT, *_ENDING_SIGNALS):
        signal.signal(number, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    hold(False)
