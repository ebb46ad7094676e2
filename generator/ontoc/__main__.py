"""The `ontoc` program."""

import gc

from .cli import main


def run() -> None:
    # A build makes many objects and frees few, so collection would only rescan them.
    gc.disable()
    try:
        main()
    finally:
        gc.freeze()  # The one at exit runs even so.


if __name__ == "__main__":
    run()
