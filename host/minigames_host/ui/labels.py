"""Identifiers and messages as text for people."""

import re


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def label_for(id: str) -> str:
    """An identifier as a label."""
    return capitalised(re.sub(r"(?<=[a-z]{4})(?=[0-9])", " ", id.replace("_", " ")))


def sentence(text: str) -> str:
    """A message with a capital letter, unless it begins with a move, whose case matters."""
    first = text.split(" ", 1)[0]
    return capitalised(text) if first.rstrip(":").isalpha() and (len(first) > 1 or first == "a") else text
