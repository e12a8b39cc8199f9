"""Puts a workload to a system, and reads the stopwatch, the server's count and the answer."""

import random
import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from benchmarks.peers.simulator import Call, Simulator
from benchmarks.peers.systems import Copydesk, Peer, Result
from benchmarks.peers.workloads import Workload


@dataclass
class Trial:
    workload: Workload
    results: list[Result]
    calls: list[Call]
    began: float
    seconds: float  # for all the results
    cpu_seconds: float


@dataclass
class Figures:
    """For one run."""

    seconds: float
    first_word: float
    tokens: float
    cpu_seconds: float
    right: int  # sentences that the answers hold, out of
    sentences: int
    wrong_left: int  # answers that still hold the wrong sentence
    unsent: int  # sentences whose source the writer was not shown


async def trial(
    simulator: Simulator,
    system: Copydesk | Peer,
    workload: Workload,
    *,
    count: int = 1,
    instant: bool = False,
    faults: random.Random | None = None,
    **options: Any,
) -> Trial:
    lane = simulator.lanes[system.name]
    lane.workload, lane.instant, lane.faults, lane.calls = workload, instant, faults, []
    if isinstance(system, Copydesk):
        await system.forget()
    cpu, began = system.child.cpu_seconds, time.perf_counter()
    results = await system.ask(workload, count, **options)
    seconds, cpu = time.perf_counter() - began, system.child.cpu_seconds - cpu
    if lane.unknown:
        raise SystemExit(lane.unknown)
    if not faults and sum(call.reply.job == "write" for call in lane.calls) < count:
        raise SystemExit(f"{system.name} answered without its model, so its times would mean nothing.")
    for result in results if isinstance(system, Copydesk) else []:
        await system.account(result)  # type: ignore[union-attr]
    return Trial(workload, results, lane.calls, began, seconds, cpu)


def figures(trials: Sequence[Trial]) -> Figures:
    """The median of a workload's repeats, then the mean over the workloads."""
    repeats: dict[str, list[Trial]] = {}
    for one in trials:
        repeats.setdefault(one.workload.message, []).append(one)

    def typical(read: Any) -> float:
        return statistics.fmean(statistics.median(map(read, same)) for same in repeats.values())

    answers = [(one.workload, result.answer) for one in trials for result in one.results]
    return Figures(
        seconds=typical(lambda one: one.results[0].seconds),
        first_word=typical(lambda one: one.results[0].first_word),
        tokens=typical(lambda one: sum(call.read + call.written for call in one.calls) / len(one.results)),
        cpu_seconds=typical(lambda one: one.cpu_seconds / len(one.results)),
        right=sum(workload.right_in(answer) for workload, answer in answers),
        sentences=sum(len(workload.claims) for workload, _ in answers),
        wrong_left=sum(any(c.wrong and c.wrong[:-1] in answer for c in w.claims) for w, answer in answers),
        unsent=sum(len(c.reply.unsent) for one in trials for c in one.calls if c.reply.job == "write"),
    )


def timeline(one: Trial) -> str:
    """Each model call and each of Copydesk's steps, in seconds from the request."""
    result = one.results[0]
    lines = [f"{one.workload.message} ({result.seconds:.2f} s, first word at {result.first_word:.2f})"]
    for call in one.calls:
        span = f"{call.began - one.began:6.2f} {call.ended - one.began:6.2f}"
        lines.append(f"{span}  call {call.reply.job}: {call.read} + {call.written} tokens")
    for step in result.run.get("steps", []):
        began = step["started"] - result.run["created"]
        lines.append(f"{began:6.2f} {began + step['seconds']:6.2f}  step {step['id']}")
    lines += [f"  finding: {f['sentence']} {f['problem']}" for f in result.run.get("findings", [])]
    lines += [f"  not sent: {claim.source}" for call in one.calls for claim in call.reply.unsent]
    return "\n".join(lines)
