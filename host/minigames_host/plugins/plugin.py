"""One plugin: how it is loaded, and called under a guard that keeps its faults from the others."""

import inspect
import io
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from attrs import define, field
from pluggy import PluginManager

from minigames.contract import Breach, require

from .. import hookspecs
from ..errors import Fault, log, shorten
from . import watchdog
from .releases import WrongRelease

T = TypeVar("T")

GROUP = "minigames"
HOOKS = tuple(name for name in vars(hookspecs) if name.startswith("minigames_"))
MAX_ANSWERS = 1000
MAX_CHALLENGES = 20_000
MAX_FAULTS = 50
PRINTED = "printed to the terminal; its words are in the log"


class _PluginManager(PluginManager):
    """Skips names that cannot be hooks, because pluggy's inspection of each is most of a plugin's load time."""

    def parse_hookimpl_opts(self, plugin: object, name: str) -> Any:
        candidate = not name.startswith("__") and inspect.isroutine(getattr(plugin, name, None))
        return super().parse_hookimpl_opts(plugin, name) if candidate else None

    def parse_hookspec_opts(self, module_or_class: Any, name: str) -> Any:
        wanted = name in HOOKS and hasattr(self.hook, name)
        return super().parse_hookspec_opts(module_or_class, name) if wanted else None


@define(eq=False)
class Plugin:
    name: str
    distribution: str
    version: str
    importer: Callable[[], object]
    path: Path | None = None
    """The file of a plugin that is one module, and not a package. An entry point's is known once it has loaded."""
    folder: Path | None = None
    """Where `minigames install` put it."""
    from_file: bool = False
    """Whether it was named with `--plugin`."""
    enabled: bool = True
    hooks: list[str] = field(factory=list)
    faults: list[str] = field(factory=list)
    # Each plugin has its own manager, because in a shared one a plugin that raises loses every other's answer.
    _manager: PluginManager = field(factory=partial(_PluginManager, GROUP))

    @property
    def bundled(self) -> bool:
        return self.distribution == GROUP

    def record_fault(self, what: str) -> Fault:
        """Record a fault, once, and return it for raising."""
        message = f"plugin {shorten(self.name)}: {shorten(what)}"
        if message not in self.faults and len(self.faults) < MAX_FAULTS:
            self.faults.append(message)
            log.warning("%s", message, exc_info=sys.exception())
        return Fault(message)

    @contextmanager
    def guard(self, part: str, allow: type[Exception] = Fault) -> Iterator[None]:
        """Run the plugin's code. What it prints is logged, and what it raises becomes a Fault, except `allow`.

        If the user interrupts it, the KeyboardInterrupt gets a note that names the plugin.
        """
        printed = io.StringIO()
        watchdog.call_began(f"plugin {self.name} was running {part}")
        try:
            with redirect_stdout(printed), redirect_stderr(printed):
                yield
        except KeyboardInterrupt as interrupt:
            if not hasattr(interrupt, "__notes__"):
                interrupt.add_note(watchdog.interruption_note())
                if watchdog.call_is_slow():  # or else the plugin only happened to be running
                    log.warning("%s", interrupt.__notes__[0], exc_info=interrupt)
            raise
        except (Fault, allow):
            raise
        except BaseException as error:
            raise self.record_fault(
                f"{part} {describe_failure(error, [self.path] if self.path else [])}"
            ) from error
        finally:
            watchdog.call_ended()
            if text := printed.getvalue().strip():
                log.info("plugin %s printed %r", self.name, text)
                self.record_fault(f"{part} {PRINTED}")

    def load(self) -> None:
        with suppress(Fault):
            with self.guard("its import"):
                try:
                    module = self.importer()
                except WrongRelease as error:
                    raise self.record_fault(str(error)) from None
            with self.guard("its registration"):
                self._register(module)
                if inspect.ismodule(module) and not module.__package__ and getattr(module, "__file__", None):
                    self.path = self.path or Path(str(module.__file__))

    def answers(self, hook: str, read: Callable[[Any], T], **arguments: Any) -> list[T]:
        """What the plugin's implementations return, each checked and converted by `read`. Empty after a fault."""
        if hook in self.hooks:
            with suppress(Fault), self.guard(hook):
                return [read(answer) for answer in getattr(self._manager.hook, hook)(**arguments)]
        return []

    def records(
        self,
        hook: str,
        kind: type[T],
        check: Callable[[T], object],
        *,
        until: Callable[[T], bool] = lambda _: False,
        most: int = MAX_ANSWERS,
        **arguments: Any,
    ) -> list[T]:
        """The records that a hook returns or yields, each of which must pass `check`. The first `until` is the last."""

        def read(answer: Any) -> list[T]:
            rule = f"it must return a list of {kind.__name__}"
            require(hasattr(answer, "__iter__") and not isinstance(answer, str), rule, answer)
            items = []
            for item in answer:
                items.append(item)
                require(len(items) < most, f"it must return fewer than {most}", items)
                require(isinstance(item, kind), rule, item)
                check(item)
                if until(item):
                    break
            return items

        return [item for items in self.answers(hook, read, **arguments) for item in items]

    def _register(self, module: object) -> None:
        require(not inspect.isclass(module), "an entry point must name a module or an instance", module)
        self._manager.register(module)
        callers = self._manager.get_hookcallers(module) or []
        hooks = [caller.name for caller in callers]
        optional = [
            caller.name for caller in callers if all(one.optionalhook for one in caller.get_hookimpls())
        ]
        for name in hooks:
            if name not in HOOKS and name not in optional:
                self.record_fault(f"there is no hook called {name} (the hooks are {', '.join(HOOKS)})")
        for name in HOOKS:
            if name not in hooks and hasattr(module, name):
                self.record_fault(f"{name} lacks the @hookimpl decorator")
        if known := [name for name in HOOKS if name in hooks]:
            self._manager.add_hookspecs(hookspecs)  # this checks the implementations' arguments
            self.hooks = known
        elif not (self.faults or optional):
            self.record_fault("it implements no hook")


def describe_failure(error: BaseException, files: Sequence[Path]) -> str:
    """What went wrong, to follow the name of the part that did it. If it was in one of `files`, this says where."""
    if isinstance(error, Breach):
        return f"broke the contract: {error}"
    if isinstance(error, SystemExit):
        return f"tried to exit the program ({error.code})"
    text = f"raised {type(error).__name__}: {error}".removesuffix(": ")
    folders = {file.parent for file in files}
    for frame in reversed(traceback.extract_tb(error.__traceback__) if files else []):
        if (path := Path(frame.filename)).parent in folders:
            return f"{text} ({path.name}, line {frame.lineno}: {frame.line})"
    return f"{text}: {error.text.strip()}" if isinstance(error, SyntaxError) and error.text else text
