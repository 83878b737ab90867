import threading
from concurrent.futures import ThreadPoolExecutor

from moduscape.core.once import computed_once


class Slow:
    def __init__(self, wait):
        self.wait, self.calls = wait, 0

    @computed_once
    def value(self):
        self.calls += 1
        self.wait()
        return self.calls


def test_threads_share_one_computation():
    shared = Slow(lambda: threading.Event().wait(0.05))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda _: shared.value, range(4))) == [1] * 4


def test_objects_do_not_wait_for_each_other():
    both_inside = threading.Barrier(2, timeout=30)
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(lambda _: Slow(both_inside.wait).value, range(2))) == [1, 1]
