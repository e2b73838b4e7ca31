"""Tab completion, in a real bash and zsh."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("re", ["resume", "replay", "review"]),
        ("play pi", ["pile"]),
        ("play chess --level ma", ["master"]),
        ("play gomoku --preset ren", ["renju", "renju-swap2"]),
        ("play chess --skin w", ["walnut"]),
        ("arena morris novice gr", ["grandmaster"]),
        ("play nothing --level ma", []),
    ],
)
def test_tab_offers_commands_games_levels_and_presets(toys, monkeypatch, line, offered):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    script = f"""
        eval "$(minigames completion bash)"
        COMP_WORDS=(minigames {line}) COMP_CWORD={len(line.split())}
        $(complete -p minigames | grep -o '_minigames[a-z_]*') minigames
        echo "${{COMPREPLY[@]}}"
    """
    done = subprocess.run(["bash", "-c", script], capture_output=True, text=True, check=True)
    assert (done.stdout.split(), done.stderr) == (offered, "")


@pytest.mark.skipif(not shutil.which("zsh"), reason="zsh is not installed")
@pytest.mark.parametrize("earlier", ["", "autoload -Uz compinit; compinit -i"])
def test_zsh_registers_the_completion_whether_or_not_its_system_was_started(monkeypatch, tmp_path, earlier):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("ZDOTDIR", str(tmp_path))
    script = f"""
        {earlier}
        eval "$(minigames completion zsh)"
        echo $_comps[minigames]
    """
    done = subprocess.run(["zsh", "-c", script], capture_output=True, text=True, check=True)
    assert (done.stdout.strip(), done.stderr) == ("_minigames_completion", "")
