"""Draws a grid of step curves with gnuplot."""

from dataclasses import dataclass
from pathlib import Path

from program import output_of

Curve = list[tuple[float, int]]
STYLES = ('linecolor "#0072b2"', 'linecolor "#d55e00" dashtype 2', 'linecolor "#009e73" dashtype 3')


@dataclass
class Panel:
    title: str
    curves: dict[str, Curve]


def _commands(panel: Panel) -> list[str]:
    plots = (f'"-" with steps linewidth 2 {style} title "{name}"'
             for name, style in zip(panel.curves, STYLES))
    lines = [f'set title "{panel.title}"', "plot " + ", ".join(plots)]
    for curve in panel.curves.values():
        lines += ["0 0", *(f"{seconds:.3f} {count}" for seconds, count in curve), "e"]
    return lines


def draw(rows: list[list[Panel]], path: Path) -> None:
    columns = len(rows[0])
    path.write_text(output_of("gnuplot", lines=[
        f'set terminal svg size {400 * columns},{330 * len(rows)} noenhanced background "white"',
        'set xlabel "CPU-seconds"', "set key below", "set grid", "set yrange [0:*]",
        "set offsets 0, 0, graph 0.05, 0", f"set multiplot layout {len(rows)},{columns}",
        *(line for row in rows for panel in row for line in _commands(panel)),
        "unset multiplot"]))
