"""Draws speeds as bars on a logarithmic axis, in SVG."""

import math
from html import escape

from results import Work, geometric_mean

LABEL_WIDTH = 170
PANEL_WIDTH = 430
ROW_HEIGHT = 18
TOP = 48
# The axis begins at half the peer's speed.
PIXELS_PER_DOUBLING = 36


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(words)}</text>'


def panel(left: int, title: str, speeds: dict[Work, float]) -> list[str]:
    even = left + LABEL_WIDTH + PIXELS_PER_DOUBLING
    parts = [
        text(left + 10, 20, title, 'font-weight="bold" font-size="13"'),
        text(left + 10, 36, f"geometric mean {geometric_mean(speeds.values()):.2f}×"),
    ]
    for row, (work, speed) in enumerate(speeds.items()):
        y = TOP + row * ROW_HEIGHT
        end = even + min(max(math.log2(speed), -1), 5) * PIXELS_PER_DOUBLING
        colour = "#2a7ab0" if speed >= 1 else "#c8553d"
        parts += [
            text(left + LABEL_WIDTH - 4, y + 11, str(work), 'text-anchor="end"'),
            (
                f'<rect x="{min(even, end):.1f}" y="{y}" width="{abs(end - even):.1f}"'
                f' height="{ROW_HEIGHT - 4}" fill="{colour}"/>'
            ),
            text(max(even, end) + 4, y + 11, f"{speed:.2f}×"),
        ]
    bottom = TOP + len(speeds) * ROW_HEIGHT
    return [*parts, f'<path d="M{even} {TOP - 4}V{bottom}" stroke="#444"/>']


def draw(panels: dict[str, dict[Work, float]]) -> str:
    shown = {title: speeds for title, speeds in panels.items() if speeds}
    width = len(shown) * PANEL_WIDTH
    height = TOP + max(map(len, shown.values()), default=0) * ROW_HEIGHT + 8
    lines = [
        (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
            ' font-family="sans-serif" font-size="11">'
        ),
        '<rect width="100%" height="100%" fill="white"/>',
    ]
    for number, (title, speeds) in enumerate(shown.items()):
        lines += panel(number * PANEL_WIDTH, title, speeds)
    return "\n".join([*lines, "</svg>\n"])
