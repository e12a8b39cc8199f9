"""This process's counts and timings, for Prometheus. No label holds a person's name or text."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest

from engine.record.view import Run

_SECONDS = (0.5, 1, 2, 5, 10, 20, 60, 180, 600)


class Metrics:
    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self._runs = Counter("copydesk_runs", "Runs ended here.", ["workflow", "status"], registry=registry)
        self._seconds = Histogram(
            "copydesk_run_seconds", "Their time at work.", ["workflow"], buckets=_SECONDS, registry=registry
        )
        self._tokens = Counter("copydesk_tokens", "Their tokens.", ["model", "kind"], registry=registry)
        self._findings = Counter("copydesk_findings", "Their findings.", ["decision"], registry=registry)
        self.carried = Gauge("copydesk_runs_carried", "Unfinished runs in this process.", registry=registry)
        self.queued = Gauge(
            "copydesk_queued", "Runs and imports that wait for any worker.", registry=registry
        )
        self.workers = Gauge("copydesk_workers", "Processes that take work.", registry=registry)

    def run_ended(self, run: Run) -> None:
        self._runs.labels(run.workflow, run.status).inc()
        self._seconds.labels(run.workflow).observe(run.seconds)
        for step in run.steps:
            if step.model:
                self._tokens.labels(step.model, "input").inc(step.input_tokens)
                self._tokens.labels(step.model, "output").inc(step.output_tokens)
        for finding in run.findings:
            self._findings.labels(finding.decision or "open").inc()

    def text(self) -> bytes:
        return generate_latest(self._registry)
