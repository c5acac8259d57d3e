import importlib
import signal
import threading
from pathlib import Path

import numpy as np
import pytest
from distributed import Client

import hedgerow

ENDLESS = [
    lambda **watch: hedgerow.generate(20_000, algorithm="aldous-broder", **watch),
    lambda **watch: hedgerow.dataset("endless.npz", 10**12, 8, **watch),
    lambda **watch: hedgerow.batch(2000, 12, algorithm="designed", **watch),
]


def same(one, other):
    return list(one) == list(other) and all(
        np.array_equal(one[k], other[k]) and one[k].dtype == other[k].dtype for k in one
    )


def test_a_batch_is_what_the_file_holds():
    options = {"algorithm": "wilson", "seed": 7, "ends": "random", "first": 5}
    assert hedgerow.dataset("d.npz", 3000, 9, 4, **options) == {"seed": 7, "files": {Path("d.npz"): 3000}}
    data = hedgerow.batch(3000, 9, 4, **options)
    assert same(dict(np.load("d.npz")), data) and data["tiles"].shape == (3000, 9, 19) and data["tiles"].flags.writeable
    assert (
        np.array_equal(data["routes"].sum((1, 2)), 2 * data["steps"] + 1) and not (data["routes"] & data["tiles"]).any()
    )


def test_shards_from_dask_equal_the_single_run(root, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(root / "examples")
    example = importlib.import_module("dask_shards")
    with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as client:
        shards = [np.load(path) for path in example.build(client, tmp_path, count=1000, shard=300)]
    joined = {key: np.concatenate([shard[key] for shard in shards]) for key in shards[0]}
    assert len(shards) == 4 and same(joined, hedgerow.batch(1000, 16, 16, algorithm="wilson", seed=7))


@pytest.mark.parametrize("call", ENDLESS)
def test_ctrl_c_stops_the_work_and_other_threads_run_meanwhile(call):
    # A shell starts its background jobs with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        call()
    assert not list(Path().iterdir())


@pytest.mark.parametrize("call", ENDLESS)
def test_an_exception_in_the_progress_callback_stops_the_work(call):
    def progress(stage, done, total):
        raise LookupError(stage, 0 <= done <= total)

    with pytest.raises(LookupError, match="True"):
        call(progress=progress)
