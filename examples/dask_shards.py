"""Builds a data set in shards on Dask's distributed scheduler.

    python examples/dask_shards.py FOLDER [SCHEDULER_ADDRESS]

Without an address it starts a local cluster. Every worker needs hedgerow, and must see FOLDER.
"""

import sys
from pathlib import Path

from distributed import Client

import hedgerow


def write_shard(first: int, count: int, folder: Path) -> Path:
    path = folder / f"shard-{first:012}.npz"
    # Maze i depends only on the options, the seed and i. Dask supplies the threads.
    hedgerow.dataset(path, count, 16, 16, algorithm="wilson", seed=7, first=first, threads=1)
    return path


def build(client: Client, folder: Path, count: int, shard: int) -> list[Path]:
    """The files of the shards, which in this order are exactly the single run."""
    futures = [client.submit(write_shard, first, min(shard, count - first), folder) for first in range(0, count, shard)]
    return [future.result() for future in futures]


if __name__ == "__main__":
    folder = Path(sys.argv[1]).absolute()
    folder.mkdir(exist_ok=True)
    with Client(*sys.argv[2:]) as client:
        print(*build(client, folder, count=200_000, shard=25_000), sep="\n")
