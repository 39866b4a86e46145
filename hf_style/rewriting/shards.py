"""Share a table's rows among the processes of `accelerate launch`."""

import os
import pickle
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from hf_style.core.atomic import scratch_folder
from hf_style.core.results import RewriteResult

RewriteMany = Callable[[Iterable[str]], Iterator[RewriteResult]]


def launched_processes() -> Any:
    """Accelerate's state if there are several processes, else None. It imports torch."""
    if int(os.environ.get("WORLD_SIZE", "1")) == 1:
        return None
    from datetime import timedelta

    from accelerate import PartialState

    return PartialState(timeout=timedelta(days=1))  # a process may finish long before another


@contextmanager
def sharded(
    rewrite: RewriteMany, texts: Iterable[str], processes: Any, parent: Path
) -> Iterator[Iterator[RewriteResult]]:
    """Every result in order, for the main process. All of them must see the folder `parent`."""
    from accelerate.utils import broadcast_object_list

    rank, size = processes.process_index, processes.num_processes
    with ExitStack() as stack:
        made = stack.enter_context(scratch_folder(parent)) if rank == 0 else None
        folder = broadcast_object_list([made])[0]
        with (folder / str(rank)).open("wb") as shard:
            for result in rewrite(islice(texts, rank, None, size)):
                pickle.dump(result, shard)
        processes.wait_for_everyone()
        paths = [folder / str(own) for own in range(size if rank == 0 else 0)]
        yield _merged([stack.enter_context(path.open("rb")) for path in paths])


def _merged(shards: list[Any]) -> Iterator[RewriteResult]:
    for shard in cycle(shards):
        if not shard.peek(1):
            return
        yield pickle.load(shard)  # from this run's own private folder
