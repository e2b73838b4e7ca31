"""`python -m minigames_host` is the `minigames` command."""

from .commands import main

if __name__ == "__main__":
    main()
