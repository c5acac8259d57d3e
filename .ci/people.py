"""Checks that effort ranks mazes as people's solving times do.

Takes the hedgerow command, and a file with a native document on each line that has a "time".
"""

import json
import statistics
import subprocess
import sys
from pathlib import Path

LEAST_CORRELATION = 0.83


def ranks(values: list[float]) -> list[float]:
    """Equal values share the mean of their places."""
    ordered = sorted(values)
    return [ordered.index(value) + (ordered.count(value) - 1) / 2 for value in values]


def effort(command: str, document: str) -> float:
    report = subprocess.run([command, "analyze", "--json"], input=document, capture_output=True, text=True, check=True)
    return float(json.loads(report.stdout)["effort"])


if __name__ == "__main__":
    documents = Path(sys.argv[2]).read_text().splitlines()
    efforts = [effort(sys.argv[1], document) for document in documents]
    times = [json.loads(document)["time"] for document in documents]
    spearman = statistics.correlation(ranks(efforts), ranks(times))
    print(f"Spearman {spearman:.3f} over {len(documents)} mazes")
    sys.exit(spearman < LEAST_CORRELATION)
