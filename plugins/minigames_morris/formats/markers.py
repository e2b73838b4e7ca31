"""Regular expressions that tell Morris's files from one another, and from those of other games.

Chess, Gomoku and Morris all have records with PGN's tags, and share the names of some points. So a marker
looks only at a file's first game, and wants either a tag that names Morris or moves that only Morris has.
The host compiles these at every start, so they leave out rare spellings that the readers accept.
"""

_GAP = r"(?>\s|\{[^}]*+\}|[;%].*+)*+"
_TAG = r'(?>\[\s*+\w++\s*+"(?:[^"]*+"|.*?")\s*+\])'
_TAGS = f"(?>{_TAG}{_GAP})*"
_START = rf"(?i)\A{_GAP}"
_SANMILL_FEN = r"[O@*X]{8} ?/ ?[O@*X]{8} ?/ ?[O@*X]{8}"


def _has_tag(name: str, value: str = "") -> str:
    return rf'{_TAGS}?\[\s*+(?:{name})\s*+"{value}'


_POINT = "(?:[adg][17]|[bdf][26]|[cde][35]|[abcefg]4)(?![0-9])"
_BETWEEN = r"(?>[-\sx×,;!?().]|[0-9]++(?:\.|\s++(?=[a-g]))|\$[0-9]++|\{[^}]*+\})*+"
_RESULT = r"(?:\*|[01] ?[-:] ?[01]\b|1/2|½)"
_END = rf"(?:{_RESULT}|\[|\Z)"
_FIRST = r"(?:1[.\s]\s*+)"
_PLACEMENT = rf"{_POINT}(?![-x]){_BETWEEN}"
# Up to nine such points can be the pawn moves of a chess game, unless one is out of the pawns' reach.
_LETTERED = (
    rf"(?=[a-g][56]|(?>[a-g][3-6]{_BETWEEN}){{0,9}}+[a-g][1-7])"
    rf"(?:{_PLACEMENT}){{2}}(?>{_POINT}{_BETWEEN}){{0,7}}+(?:{_POINT}|{_END})"
)
_NUMBERED = r"1\.\s*+(?:(?:1[0-9]|2[0-4]|[1-9])(?![^\s,;])[\s,;]*+){2}(?:2\.|[01]-[01]\b|1/2|\*|\Z)"
_NAMES_MORRIS = "|".join(
    [
        _has_tag(
            "Variant",
            r'[^"]*(?:morris|lasker|9mm|mill|morabaraba|dooz|gonu|(?:zhi|san).qi|mulan|nerenchi|filja)',
        ),
        _has_tag("Site|Event", "Sanmill"),
        _has_tag("FEN", _SANMILL_FEN),
    ]
)
_PLAIN_TAGS = f"(?!{_has_tag('GameType|Variant|FEN')}){_TAGS}+"

PGN = rf"{_START}(?=\[)(?!{_has_tag('GameType')})(?:{_NAMES_MORRIS}|{_PLAIN_TAGS}{_FIRST}?{_LETTERED})"
PLAYOK = rf"{_START}(?:{_has_tag('GameType', '70[^0-9]')}|{_PLAIN_TAGS}{_NUMBERED})"
# Three points with no move number may be one typed move, such as `d2 d3 a1`.
MOVES = rf"{_START}(?:{_FIRST}|(?=(?:{_PLACEMENT}){{4}})){_LETTERED}"
POSITION = rf"(?i)\A(?>\s|(?:[#;%]|//).*+)*+\"?(?:{_SANMILL_FEN}|(?:[WB.]{{3,6}} ?/ ?){{6}}[WB.]{{3}})"
