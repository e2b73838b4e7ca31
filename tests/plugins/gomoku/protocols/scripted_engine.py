"""A Gomocup engine that takes the first free point, with the habit named on its command line.

It appends its process id and every line that it hears to a log file.
"""

import os
import signal
import sys
import time

habit, log = sys.argv[1:]
taken, size, deaf, waits = set(), 0, 0, False


def say(line):
    sys.stdout.write(line + ("\r" if habit == "bare-cr" else "\r\n"))
    sys.stdout.flush()


def take(text):
    taken.add(tuple(map(int, text.split(",")[:2])))


def move():
    global deaf
    if habit == "dies":
        sys.exit("out of \x1b[31mmemory")
    if habit == "killed":
        os.kill(os.getpid(), signal.SIGKILL)
    if habit == "hangs":
        time.sleep(60)
    while habit == "babbles":
        say("MESSAGE " + "la" * 5000)
    if habit.startswith("says "):
        say(habit.removeprefix("says "))
        return
    free = [(x, y) for y in range(size) for x in range(size) if (x, y) not in taken]
    place = "{},{}".format(*free[0])
    take(place)
    say("DEBUG 9,9")
    say("MESSAGE depth 1")
    if habit.startswith("analyses "):
        # In its messages, {0} is the first free point, with the rows counted from the bottom.
        for message in habit.removeprefix("analyses ").split(";"):
            say("MESSAGE " + message.format(*(f"{chr(65 + x)}{size - y}" for x, y in free)))
    say(f"suggest {place}" if habit == "suggests" else place)
    deaf = 2 if habit == "deaf" else 0


for line in sys.stdin:
    with open(log, "a") as file:
        print(os.getpid(), line.strip(), file=file)
    command, _, rest = line.strip().partition(" ")
    if deaf:
        deaf -= 1
    elif command == "START":
        size = int(rest)
        time.sleep({"starts slowly": 0.7, "never starts": 60}.get(habit, 0))
        say("ERROR only 15" if habit == "fifteen" else "OK")
    elif command == "ABOUT":
        if habit.startswith("about "):
            time.sleep(0.08)  # long enough to be asked again
            say(habit.removeprefix("about "))
        elif habit != "silent about":
            say('name="Rapfi"' if "(2)" in habit else 'name="scripted"')
    elif command == "TURN" and habit == "refuses turn":
        say("ERROR no memory")
    elif command == "PLAY":
        say(rest)
    elif command == "END":
        break
    elif command in ("BOARD", "YXBOARD"):
        taken, waits = set(), command == "YXBOARD"
    elif command == "DONE" and waits:
        waits = False
    elif command == "YXNBEST":
        move()
    elif "," in command:
        take(command)
    elif command in ("BEGIN", "TURN", "DONE"):
        if rest:
            take(rest)
        move()
