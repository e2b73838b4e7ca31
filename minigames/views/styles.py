"""The style classes that every view may use. Their colours read on dark and light backgrounds alike."""

BASE_STYLES = {
    "dim": "#808080",
    "accent": "#0087d7 bold",
    "cursor": "#d78700 bold noreverse",
    "warning": "#d75f00 bold",
}
