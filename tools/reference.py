"""Write the API reference from the source: `python tools/reference.py > docs/reference.md`."""

import ast
import inspect
import re
import textwrap
from importlib import import_module
from itertools import pairwise
from pathlib import Path

MODULES = (
    "minigames",
    "minigames.engines",
    "minigames.kit",
    "minigames.pgn",
    "minigames.sgf",
    "minigames.testing",
    "minigames_host.embed",
    "minigames_host.hookspecs",
)
INTRODUCTION = """\
# API reference

Every public name, with its fields and signatures. `python tools/reference.py > docs/reference.md` makes this page
from the source. The [SDK guide](sdk.md) explains how the parts fit together, and the [glossary](glossary.md) defines
the terms.
"""


def definitions(body):
    """Each name that a module's or a class's body defines, with its statement and its docstring."""
    for statement, following in pairwise([*body, None]):
        if isinstance(statement, ast.ClassDef | ast.FunctionDef):
            yield statement.name, statement, ast.get_docstring(statement) or ""
        elif isinstance(statement, ast.Assign | ast.AnnAssign):
            target = statement.target if isinstance(statement, ast.AnnAssign) else statement.targets[0]
            documented = isinstance(following, ast.Expr) and isinstance(following.value, ast.Constant)
            yield (
                ast.unparse(target),
                statement,
                inspect.cleandoc(following.value.value) if documented else "",
            )


def source_of(module):
    """A compiled module's source lies beside it."""
    package, _, name = module.__name__.rpartition(".")
    if package.endswith(".kernel"):
        return Path(import_module(package).__file__).with_name(f"{name}.py").read_text(encoding="utf-8")
    return inspect.getsource(module)


def find(module, name):
    """Follow a name's imports back to its definition."""
    tree = ast.parse(source_of(module))
    for defined, statement, docstring in definitions(tree.body):
        if defined == name:
            return statement, docstring
    source = next(
        statement
        for statement in ast.walk(tree)
        if isinstance(statement, ast.ImportFrom) and name in [alias.name for alias in statement.names]
    )
    return find(import_module("." * source.level + source.module, module.__package__), name)


def default_of(value):
    """A field's default as a reader would write it, without the attrs machinery around it."""
    if not (isinstance(value, ast.Call) and ast.unparse(value.func) == "field"):
        return value and ast.unparse(value)
    arguments = {keyword.arg: ast.unparse(keyword.value) for keyword in value.keywords}
    default = (
        "{}" if arguments.get("factory") == "dict" else arguments.get("default", arguments.get("factory"))
    )
    return "..." if default and default.startswith(("Factory", "time.")) else default


def declaration(statement):
    if isinstance(statement, ast.FunctionDef):
        decorators = [ast.unparse(decorator) for decorator in statement.decorator_list]
        returns = ast.unparse(statement.returns)
        if "property" in decorators:
            return f"{statement.name}: {returns}  # read-only"
        marks = "".join(f"@{name}\n" for name in decorators if name in ("abstractmethod", "classmethod"))
        return f"{marks}def {statement.name}({ast.unparse(statement.args)}) -> {returns}"
    if isinstance(statement, ast.AnnAssign):
        default = default_of(statement.value)
        return f"{ast.unparse(statement.target)}: {ast.unparse(statement.annotation)}" + (
            f" = {default}" if default else ""
        )
    return ast.unparse(statement.targets[0])


def attributes(constructor):
    """The public attributes that a constructor sets."""
    for name, _, docstring in definitions(constructor.body):
        if name.startswith("self.") and not name.startswith("self._"):
            yield name.removeprefix("self."), docstring


def class_listing(statement):
    members = []
    for name, member, docstring in definitions(statement.body):
        if name == "__init__" and any(argument.arg.startswith("_") for argument in member.args.args):
            continue  # only the SDK makes one
        if not name.startswith("_") or name in ("__init__", "__iter__"):
            members.append((declaration(member), docstring))
        if name == "__init__":
            members += attributes(member)
    bases = ", ".join(map(ast.unparse, statement.bases))
    by_keyword = any("kw_only=True" in ast.unparse(decorator) for decorator in statement.decorator_list)
    lines = [
        f"class {statement.name}{f'({bases})' if bases else ''}:"
        + ("  # frozen; fields are given by keyword" if by_keyword else "")
    ]
    for text, docstring in members:
        lines.append(textwrap.indent(text, "    "))
        lines += [f"        # {line}" for line in docstring.splitlines() if line]
    return "\n".join(lines)


def reference():
    yield INTRODUCTION
    for module in map(import_module, MODULES):
        hooks = [name for name in vars(module) if name.startswith("minigames_")]
        yield "## Hooks\n" if hooks else f"## `{module.__name__}`\n"
        for name in hooks or sorted(module.__all__, key=str.lower):
            statement, docstring = find(module, name)
            listing = (
                class_listing(statement) if isinstance(statement, ast.ClassDef) else declaration(statement)
            )
            listing = re.sub(
                r"\bi64\b", "int", listing
            )  # a kernel's integers are ordinary ones to its caller
            yield f"### `{name}`\n\n{docstring}\n\n```text\n{listing}\n```\n"


if __name__ == "__main__":
    print(*reference(), sep="\n", end="")
