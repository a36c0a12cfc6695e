"""Rating one entry of a tournament. This is what runs in the entry's own process."""

import faulthandler
import gc
import os
import random
import sys
from pathlib import Path

import numpy as np

from app.cli.own_code import strategy_files
from app.cli.own_code.entries import Broken, EntryVerdict, Job, Rated, to_json
from app.cli.own_code.strategy_faults import StrategyFault, at_line
from parlour.errors import Refusal
from parlour.shut_the_box import rating

_MOST_MEMORY = 2 * 2**30


def judge(job: Job) -> EntryVerdict:
    """Load an entry and rate it, or say what is wrong with it."""
    # So that an estimate is the same each time, and the same as `parlour rate` gives.
    random.seed(0)
    np.random.seed(0)
    try:
        player = strategy_files.load_entry(Path(job.file), job.rules)
        return Rated.of(rating.rate_prepared(player, job.rules), job.rules)
    except StrategyFault as fault:
        return Broken(fault.what, at_line(*fault.where) if fault.where else "")
    except Refusal as refusal:
        return Broken(str(refusal))


def do(job: Job) -> None:
    """Judge an entry, leave the verdict in the job's folder, and end this process."""
    if sys.platform != "win32":
        os.setsid()  # so that any process which it starts can be ended with it
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard_stream in 0, 1, 2:
        os.dup2(nowhere, standard_stream)
    if sys.platform == "linux":
        import resource

        # A loop that never ends may be filling a list, and would bring the whole computer down.
        allowed = resource.getrlimit(resource.RLIMIT_DATA)[0]
        if not 0 <= allowed <= _MOST_MEMORY:
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    gc.set_threshold(100_000)  # an estimate keeps many small objects, and none is rubbish
    with job.last_words.open("w") as last_words:
        # Both of these write down which line was running. The timer needs no help from Python, so
        # it ends even a call that nothing can interrupt, and even if the tournament was killed.
        faulthandler.enable(last_words)
        faulthandler.dump_traceback_later(job.seconds, exit=True, file=last_words)
        job.verdict.write_text(to_json(judge(job)))
        os._exit(0)  # without waiting for any thread that the entry started
