"""Run independent jobs through joblib: on this machine's cores, or on a Dask cluster."""

import os
import threading
import warnings
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from lexfield.errors import InputError, ServerError

Value = TypeVar("Value")
CONNECT_SECONDS = 15
MOST_THREADS = 4
"""Each job holds its own arrays, so more at once would trade memory for little speed."""
_lock = threading.Lock()
_holders: list[None] = []
_blas_limits = ExitStack()


@contextmanager
def one_thread() -> Iterator[None]:
    """Hold the numerical libraries to one thread, so that they add in the same order on every run.

    BLAS has one setting for the whole process, so of calls that overlap, only the last to leave may put it back.
    OpenMP has a setting for each thread.
    """
    from threadpoolctl import ThreadpoolController

    libraries = ThreadpoolController()
    with _lock:
        _blas_limits.enter_context(libraries.select(user_api="blas").limit(limits=1))
        _holders.append(None)
    try:
        with libraries.select(user_api="openmp").limit(limits=1):
            yield
    finally:
        with _lock:
            _holders.pop()
            if not _holders:
                _blas_limits.close()


@dataclass(frozen=True)
class _Job(Generic[Value]):
    """Wraps a job and its arrays. joblib would scatter bare arrays to the workers, and lose them when one dies."""

    work: Callable[[], Value]
    client: int

    def __call__(self) -> Value:
        from threadpoolctl import threadpool_limits

        if os.getpid() != self.client:
            # One BLAS thread on every worker too, so that sums come out the same there as here.
            threadpool_limits(1)
        return self.work()


@contextmanager
def workers(cluster: str | None) -> Iterator[Callable[[Sequence[Callable[[], Any]]], Iterator[Any]]]:
    """Yield a function that runs jobs and gives their results in order, each as soon as it is there."""
    from joblib import Parallel, cpu_count, delayed, parallel_config

    with ExitStack() as stack:
        stack.enter_context(one_thread())
        # Stopping early, on an error, is no cause for a warning about unused results.
        stack.enter_context(warnings.catch_warnings())
        warnings.filterwarnings("ignore", module="joblib")
        warnings.filterwarnings("ignore", "Sending large graph")
        if cluster:
            stack.enter_context(_client(cluster))
            stack.enter_context(parallel_config(backend="dask", n_jobs=-1, wait_for_workers_timeout=CONNECT_SECONDS))
        else:
            stack.enter_context(parallel_config(backend="threading", n_jobs=min(cpu_count(), MOST_THREADS)))

        def run(jobs: Sequence[Callable[[], Any]]) -> Iterator[Any]:
            calls = (delayed(_Job(job, os.getpid()))() for job in jobs)
            results: Generator[Any, None, None] = Parallel(return_as="generator", batch_size=1)(calls)
            stack.callback(results.close)
            return results

        yield run


@contextmanager
def _client(address: str) -> Iterator[None]:
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise InputError('--cluster needs Dask. In the clone, run: pip install ".[cluster]"') from error
    try:
        client = Client(address, timeout=CONNECT_SECONDS)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise ServerError(f"No Dask scheduler answers at {address}. Start one with `dask scheduler`.") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError as error:
            raise ServerError(f"The scheduler has no workers. Start some with `dask worker {address}`.") from error
        try:
            yield
        except KilledWorker as error:
            raise ServerError("One job killed every worker that tried it. Give the workers more memory.") from error
