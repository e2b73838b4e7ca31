"""The start of the `minigames` command, and of `python -m minigames_host`."""

import gc


def main() -> None:
    # Start-up makes many objects and no garbage, and collecting through them would take a tenth of its time.
    gc.set_threshold(100_000)
    from . import commands

    commands.main()


if __name__ == "__main__":
    main()
