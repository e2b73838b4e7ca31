"""The patterns that tell Gomoku's files from each other's and from those of other games.

Chess and Morris name their points as Gomoku does, so a list of moves is claimed only if it could not be theirs.
"""

_POINT = r"[a-t][0-9]{1,2}"
_BEYOND_H8 = r"(?:[i-t][0-9]{1,2}|[a-h](?:9|[12][0-9]))(?![0-9])"
_GAP = r"[\s,;-]*+(?:[0-9]{1,3}[.)]+\s*+)?"
_SLOTS = rf"1\.(?:{_GAP}{_POINT}(?![0-9])){{0,60}}?{_GAP}"
_COLOUR_CHOICE = r"(?:black|white)\b"

JSON = r'"[XO]"\s*:\s*\{|"board_(size|state)"\s*:|"[XO] \((AI|human)\)"\s*:'

PSQ = r"(?i:piskvorky)\s*[0-9]"

REC = r"\A\s*+(?>(?!(?i:piskvorky)\s*[0-9]|[0-9]+,)[^\n]{1,200}\n\s*+){2}[0-9]{1,2},[0-9]{1,2},-?[0-9]+\s"

RIF = r"<database\b[\s\S]{0,20000}?(?:RenjuNet|<(?:countries|rules|players|games)>)|<game\b[^<>]{0,500}\bbresult="
XML_ENCODING = r"""\A\s*<\?xml\s[^>]{0,99}?\bencoding\s*=\s*["']([\w.:-]+)"""

_SOON = r"[\s\S]{0,1000}?"
SGF = (
    rf"(?!{_SOON}\bRU\[(?i:chinese|japanese|korean|aga)){_SOON}\bSZ\[15\]"
    rf"|[\s;]*B\[[a-o]{{2}}\]|(?!{_SOON}\bSZ\s*\[)[^;]{{0,1000}}+;\s*B\[hh\]"
)
"""Many programs do not write `GM[4]`. Their files have Gomoku's usual board, or else name none and fit it."""

PLAYOK = (
    r'(?i)\[\s{0,9}GameType\s+"6[01]\b'
    rf'|"\s{{0,9}}\]\s*+{_SLOTS}(?:{_BEYOND_H8}|{_COLOUR_CHOICE})'
    rf"|\A\s*+{_SLOTS}{_COLOUR_CHOICE}"
)

MOVE_LIST = (
    rf"(?i)\A(?!\s*+{_SLOTS}{_COLOUR_CHOICE})(?:"
    rf"(?=(?:{_GAP}{_POINT}){{2}})"  # one point is a move, and no list
    rf"(?:{_GAP}h8|(?:{_GAP}{_POINT}(?![0-9])){{0,400}}?{_GAP}{_BEYOND_H8})"
    rf"|(?>{_GAP}(?:{_POINT}(?![0-9])|{_COLOUR_CHOICE})){{0,401}}+\s*+(?:[-/012]{{3,7}}\s+)?size=[0-9]"
    r"|\s*+\S{0,20}playok\.com/\S{0,20}\?g=gm\+)"
)
