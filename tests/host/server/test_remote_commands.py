"""The server offers only what is on its list, whatever the local command line has loaded or gains."""

import click
from click.testing import CliRunner

from minigames_host.commands import COMMANDS, cli
from minigames_host.commands.remote import ALLOWED, remote, restricted

REVIEWED = {
    "": "--ascii --lines",
    "alerts": "choice",
    "alias": "words --remove",
    "analyse": "source --preset -o --ascii --lines",
    "campaign": "game number --ascii --lines",
    "chat": "words --tournament",
    "drill": "name --all --ascii --lines",
    "explore": "game moves --search --mine --seat --last --open --json --preset -o --ascii --lines",
    "export": "id --all --search --format",
    "history": "--last --search --json",
    "home": "--ascii --lines",
    "import": "dash --skip-bad --encoding --number --format",
    "insights": "game --open --json --ascii --lines",
    "join": "invitation --ascii --lines",
    "keys": "",
    "keys add": "--json",
    "keys remove": "fingerprint",
    "leaderboard": "game",
    "learn": "game --ascii --lines",
    "lobby": "--ascii --lines",
    "mute": "words",
    "name": "words",
    "play": "game --room --invite --private --level --side --hot-seat --seats --preset -o --clock --unrated "
    "--skin --help --ascii --lines",
    "player": "words",
    "puzzle": "game --date --json --run --mistakes --theme --themes --ascii --lines",
    "ratings": "game",
    "replay": "source --ascii --lines",
    "resume": "id --ascii --lines",
    "review": "source --json --search --ascii --lines",
    "status": "--json",
    "study": "",
    "study add": "game title chapter --ascii --lines",
    "study delete": "name",
    "study export": "name --format",
    "study list": "--search --json",
    "study open": "name chapter --ascii --lines",
    "study rename": "name title --chapter",
    "study repertoire": "name seat",
    "tournament": "",
    "tournament add": "name levels",
    "tournament boards": "name --json --csv",
    "tournament cancel": "name",
    "tournament correct": "name game words",
    "tournament create": "game --name --system --rounds --double --minutes --no-show --break --preset -o --clock "
    "--unrated",
    "tournament crosstable": "name",
    "tournament export": "name --format",
    "tournament join": "name",
    "tournament list": "--json",
    "tournament play": "name --ascii --lines",
    "tournament standings": "name --json --csv",
    "tournament start": "name",
    "tournament withdraw": "name words",
    "unmute": "words",
    "watch": "id --ascii --lines",
}


def walk(command, path=""):
    yield path, command
    for name, subcommand in getattr(command, "commands", {}).items():
        yield from walk(subcommand, f"{path} {name}".strip())


def names(command):
    return {parameter.opts[0] for parameter in command.params}


def test_the_remote_commands_are_those_that_were_reviewed_even_after_the_local_ones_are_loaded():
    local = [cli.get_command(click.Context(cli), name) for name in COMMANDS]
    assert all("--plugin" in names(command) for command in local)
    assert not any({"--plugin", "--debug"} & names(declared) for declared in ALLOWED)
    offered = dict(walk(remote))
    assert offered.keys() == REVIEWED.keys()
    for path, command in offered.items():
        assert names(command) == set(REVIEWED[path].split()), path
        assert not [one for one in command.params if isinstance(one.type, click.Path | click.File)]
        assert "FILE" not in command.get_help(click.Context(command))


def test_an_option_that_is_not_on_the_list_is_refused_and_keeps_its_default():
    @click.command()
    @click.option("--old")
    @click.option("--new", default="usual")
    @click.option("--several", multiple=True)
    @click.option("--flag", is_flag=True)
    @click.argument("file", required=False)
    def declared(old, new, several, flag, file):
        click.echo(repr([old, new, several, flag, file]))

    command = restricted(declared, "--old")
    click.option("--later")(declared)
    assert CliRunner().invoke(command, "--old 1").output == "['1', 'usual', (), False, None]\n"
    for arguments in ("--new 1", "--several 1", "--flag", "--later 1", "file"):
        assert CliRunner().invoke(command, arguments).exit_code == 2
