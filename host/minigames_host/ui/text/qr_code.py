"""A link as a QR code, in block characters."""

from itertools import zip_longest

QUIET_ZONE = 2
BLOCKS = {(0, 0): "█", (0, 1): "▀", (1, 0): "▄", (1, 1): " "}
"""By whether the upper and the lower module are dark."""


def qr_lines(link: str) -> list[str]:
    """The blocks are the light modules, so show them in white on black."""
    import segno  # it comes with the web extra, and there is no link without that

    rows = [list(row) for row in segno.make_qr(link, error="L").matrix_iter(border=QUIET_ZONE)]
    return [
        "".join(BLOCKS[pair] for pair in zip_longest(upper, lower, fillvalue=0))
        for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=())
    ]
