"""Redraws docs/images/ratios.svg from the first table of docs/performance.md. It needs Matplotlib."""

from pathlib import Path

import matplotlib.pyplot as plt

DOCS = Path(__file__).parent.parent / "docs"
JOBS = ("Batch FOV,", "One observer,", "Exposure,", "Verify,", "Bake,", "Light,", "Fog, 1,000")
BARS = {"AVX-512": (4, "#1f6fb2"), "AVX2": (2, "#8fbfe3"), "AVX2, worst map": (3, "#e08a2e")}


def main() -> None:
    lines = (DOCS / "performance.md").read_text(encoding="utf-8").splitlines()
    rows = [line.strip("| ").split(" | ") for line in lines if line.removeprefix("| ").startswith(JOBS)]
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "gridsight"})
    figure, axes = plt.subplots(figsize=(8, 0.42 * len(rows) + 1), layout="constrained")
    for place, (name, (column, colour)) in enumerate(BARS.items()):
        ratios = [float(row[column].replace(",", "")) for row in rows]
        heights = [index + 0.27 * (place - 1) for index in range(len(rows))]
        bars = axes.barh(heights, [ratio - 1 for ratio in ratios], 0.27, left=1, color=colour, label=name)
        axes.bar_label(bars, [row[column] for row in rows], padding=2, fontsize=7)
    axes.set_yticks(range(len(rows)), [row[0] for row in rows])
    axes.set(xscale="log", xlim=(1, 1000), ylim=(len(rows) - 0.5, -0.5), xlabel="Times faster than the fastest peer")
    axes.xaxis.set_major_formatter("{x:.0f}")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="lower right", frameon=False)
    figure.savefig(DOCS / "images/ratios.svg", metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
