"""A report as one HTML page. It has no script, and its policy lets it load nothing."""

from collections.abc import Iterator, Sequence
from html import escape
from math import ceil

from ...errors import printable
from .endings import Bin
from .report import Report
from .sections import Bar, HeatMap, Section, details, introduction, overview

COLUMN, ROW = 11, 22
"""The size of a character cell of a board, in pixels."""

HEAD = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
:root { color-scheme: light dark; --bar: #4c8fd6; --heat: #f0701e; --faint: #8883; }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 54rem; margin: 2rem auto; padding: 0 1rem; }
h1, p, li, td { overflow-wrap: anywhere; }
h2, h3 { margin: 1.6em 0 .4em; font-size: 1.2rem; }
summary { margin-top: 1em; font-size: 1.3rem; font-weight: bold; cursor: pointer; }
p { margin: .4em 0; opacity: .8; }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
th, td { padding: .2em .8em .2em 0; text-align: left; }
.figures tr { border-bottom: 1px solid var(--faint); }
.bars td:first-child { width: 38%; }
.bars td:nth-child(2) { width: 9em; white-space: nowrap; }
.bars svg { display: block; width: 100%; height: 20px; overflow: visible; }
.track { fill: var(--faint); }
.bar { fill: var(--bar); }
line { stroke: currentColor; stroke-width: 1.5; }
.fair { stroke-dasharray: 2 2; stroke-width: 1; }
text { fill: currentColor; font-size: 14px; }
.maps { display: flex; flex-wrap: wrap; gap: 1em 2em; }
figure { margin: 0; max-width: 100%; }
figure svg { max-width: 100%; height: auto; }
.board text { font: 18px monospace; text-anchor: middle; pointer-events: none; }
.board rect { fill: var(--heat); stroke: var(--faint); }
</style>"""


def page_of(report: Report) -> str:
    title = _text(f"The balance of {report.title}")
    parts = [HEAD, f"<title>{title}</title>", f"<h1>{title}</h1>"]
    parts += (f"<p>{_text(line)}</p>" for line in introduction(report))
    parts += (part for section in overview(report) for part in _section(section, "h2"))
    for figures in report.variants if report.compares else ():
        parts.append(f"<details><summary>{_text(figures.label)}</summary>")
        parts += (part for section in details(report, figures) for part in _section(section, "h3"))
        parts.append("</details>")
    return "\n".join([*parts, "</html>\n"])


def _text(text: object) -> str:
    return escape(printable(text))


def _section(section: Section, heading: str) -> Iterator[str]:
    yield f"<{heading}>{_text(section.title)}</{heading}>"
    if section.points:
        yield "<ul>" + "".join(f"<li>{_text(point)}</li>" for point in section.points) + "</ul>"
    if section.table:
        yield '<table class="figures">'
        for number, row in enumerate(section.table):
            tags = ["td" if number and column else "th" for column in range(len(row))]
            yield (
                "<tr>"
                + "".join(f"<{tag}>{_text(cell)}</{tag}>" for tag, cell in zip(tags, row, strict=True))
                + "</tr>"
            )
        yield "</table>"
    if section.bars:
        yield (
            '<table class="bars">'
            + "".join(_bar(bar, section.fair_share) for bar in section.bars)
            + "</table>"
        )
    if section.histogram:
        yield _histogram(section.histogram)
    if section.maps:
        yield '<div class="maps">' + "".join(map(_heat_map, section.maps)) + "</div>"
    yield from (f"<p>{_text(note)}</p>" for note in section.notes)


def _bar(bar: Bar, fair_share: float | None) -> str:
    shapes = [
        '<rect class="track" y="2" width="100%" height="16"/>',
        f'<rect class="bar" y="2" width="{bar.value:.1%}" height="16"/>',
        f'<line x1="{bar.low:.1%}" x2="{bar.high:.1%}" y1="10" y2="10"/>',
        *(f'<line x1="{end:.1%}" x2="{end:.1%}" y1="6" y2="14"/>' for end in (bar.low, bar.high)),
    ]
    if fair_share:
        shapes.append(f'<line class="fair" x1="{fair_share:.1%}" x2="{fair_share:.1%}" y1="-5" y2="25"/>')
    picture = f'<svg aria-hidden="true">{"".join(shapes)}</svg>'
    return f"<tr><td>{picture}</td><td>{_text(bar.text)}</td><td>{_text(bar.label)}</td></tr>\n"


def _histogram(bins: Sequence[Bin]) -> str:
    step, tallest, shapes = min(60, 720 // len(bins)), max(one.games for one in bins), []
    for index, one in enumerate(bins):
        height = ceil(100 * one.games / tallest)
        moves = f"{one.shortest} to {one.longest}" if one.longest > one.shortest else one.longest
        shapes.append(
            f'<rect class="bar" x="{20 + index * step}" y="{100 - height}" width="{step - 2}" height="{height}">'
            f"<title>{moves} moves: {one.games} of the games</title></rect>"
        )
        if not index % (1 + 40 // step):
            shapes.append(
                f'<text x="{19 + index * step + step // 2}" y="118" text-anchor="middle">{one.shortest}</text>'
            )
    return _figure("Games by their number of moves", 40 + step * len(bins), 124, shapes)


def _heat_map(heat_map: HeatMap) -> str:
    picture, shapes = heat_map.board.picture, []
    for cell, estimate in heat_map.values.items():
        x, y, width, height = heat_map.board.cells[cell]
        shapes.append(
            f'<rect x="{x * COLUMN}" y="{y * ROW}" width="{width * COLUMN}" height="{height * ROW}"'
            f' fill-opacity="{heat_map.heat(cell):.2f}"><title>{_text(f"{cell}: {estimate}")}</title></rect>'
        )
    for y, row in enumerate(picture):
        for x, cell in enumerate(row):
            if cell.strip():
                middle = x + (1 if row[x + 1 : x + 2] == [""] else 0.5)
                shapes.append(f'<text x="{middle * COLUMN}" y="{y * ROW + 17}">{_text(cell)}</text>')
    caption = f"{heat_map.title}, from 0 to {heat_map.hottest.number()}"
    return _figure(
        caption, len(picture[0]) * COLUMN, len(picture) * ROW, ['<g class="board">', *shapes, "</g>"]
    )


def _figure(caption: str, width: int, height: int, shapes: Sequence[str]) -> str:
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    picture = f'<svg {size} role="img" aria-label="{_text(caption)}">{"".join(shapes)}</svg>'
    return f"<figure>{picture}<figcaption>{_text(caption)}</figcaption></figure>"
