"""Children keep to the tasks whose lemmas they have, and free what they no longer need."""

import weakref

from derivations.audit import memory, workers
from derivations.audit.scheduling import Schedule
from derivations.library.powers import log_below_tangent
from derivations.tactics import Claim
from derivations.tactics.establish import prove
from derivations.terms import Var, log


def test_tasks_that_share_work_go_to_one_child():
    schedule = Schedule(5, ["ab", "xy", "abc", "x"], children=2)
    assert [schedule.take(child) for child in (0, 1, 1, 1, 0)] == [2, 1, 3, 4, 0]
    assert not schedule.waiting


def test_one_child_keeps_the_order():
    schedule = Schedule(3, ["a", "abc", "ab"], children=1)
    assert [schedule.take(0) for _ in range(3)] == [0, 1, 2]


def test_a_child_that_frees_memory_keeps_its_terms_and_theorems(monkeypatch):
    monkeypatch.setattr(memory, "BLOCKS", 10**9)
    x = Var("x")
    held, seen = log(x + 41) <= x + 40, []

    def before():
        prove(log_below_tangent)
        memory.BLOCKS = -(10**9)
        seen.append(weakref.ref(log(x + 43)))
        return not prove(Claim("first", x < x + 44)).theorem.hypotheses

    def after():
        stated = Claim("again", held, [x > 0], proof=lambda proof: proof.conclude(by=log_below_tangent))
        return seen[0]() is None and (log(x + 41) <= x + 40) is held and not prove(stated).theorem.hypotheses

    assert dict(workers.run([before, after], jobs=1, seconds=20)) == {0: True, 1: True}
