"""Every fuzzer that runs in this process, by its name."""

from tests.fuzzing import commands, engines, files, trained

FUZZERS = files.FUZZERS | trained.FUZZERS | engines.FUZZERS | commands.FUZZERS
