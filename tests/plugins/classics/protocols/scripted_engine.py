"""A GTP engine that logs what it hears, and answers from a table: `scripted_engine.py LOG ANSWERS_AS_JSON`.

A command's answers are used in turn, and its last one again and again. Any other command succeeds silently.
"""

import json
import os
import sys
import time

answers = json.loads(sys.argv[2])
answers["list_commands"] = ["\n".join(["play", "genmove", *answers])]
print("= A banner that is no response", flush=True)
for line in sys.stdin:
    number, _, command = line.strip().partition(" ")
    with open(sys.argv[1], "a") as log:
        print(os.getpid(), command or number, file=log)
    queue = answers.get(command.partition(" ")[0], [""])
    answer = queue.pop(0) if queue[1:] else queue[0]
    if answer == "dies":
        sys.exit("out of memory")
    if answer == "hangs":
        time.sleep(60)
    sign = "?" if answer.startswith("?") else "="
    print(f"{sign}{number} {answer.lstrip('?')}\r\n\r", flush=True)
