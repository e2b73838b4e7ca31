"""The start of the `minigames` command, and of `python -m minigames_host`."""

import gc
import os
import sys


def main() -> None:
    # Start-up makes many objects and no garbage, and collecting through them would take a tenth of its time.
    gc.set_threshold(100_000)
    from .process import run

    run(_parse_and_run if sys.argv[1:] or "_MINIGAMES_COMPLETE" in os.environ else _open_home)


def _parse_and_run() -> None:
    from .commands import cli

    cli(prog_name="minigames")


def _open_home() -> None:
    """With no arguments there is nothing to parse, so the first screen need not wait for click."""
    from .config.settings import load_settings
    from .errors import HostError, printable
    from .plugins.registry import Registry
    from .process import report_interrupt
    from .progress.challenges import Challenges
    from .storage.store import Store
    from .ui.front_end import present

    try:
        registry = Registry(load_settings())
        with Store() as store:
            present(Challenges(registry, store), lambda front_end: front_end.home())
    except HostError as error:
        sys.exit(f"Error: {printable(error)}")
    except KeyboardInterrupt as interrupt:
        sys.exit(report_interrupt(interrupt))


if __name__ == "__main__":
    main()
