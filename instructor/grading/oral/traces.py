"""Call a student's functions on their own inputs, in a kernel that sees no hidden case."""

import threading
from dataclasses import dataclass

from helpers._app.statements import relied_on, statements
from helpers.checks import Feedback
from helpers.checks.calls import Call
from helpers.checks.records import Case

from ..errors import NeedsReview
from ..homework import Homework, Question
from ..intake.work import Step, Work
from ..run.examiner import INCOMPLETE, Examiner, Limits, Run
from ..run.kernel.process import Kernel, start_kernel
from ..run.kernel.wire import Message


@dataclass(frozen=True)
class Trace:
    code: str = ""  # none if the student did not write the function
    made: Call | None = None
    problem: str = ""  # why no call was made
    passed: bool = False  # the notebook's own check

    @property
    def returns(self) -> bool:
        return self.made is not None and not self.made.error

    @property
    def merit(self) -> tuple[bool, bool, bool]:
        return bool(self.code), self.returns, self.passed


class Tracer(Examiner):
    """Takes each function at the moments when the grader does, but stands in for none."""

    def __init__(
        self, kernel: Kernel, work: Work, homework: Homework, cases: dict[Question, Case]
    ) -> None:
        super().__init__(kernel, work, homework, known={})
        self.cases, self.open = cases, list(cases)
        self.traces: dict[Question, Trace] = {}
        self.names: list[object] = []  # those of the function that `check` was last given

    def examine(self, experiments: bool) -> Run:
        self.experiments = experiments
        return super().examine(experiments)

    def _on_check(self, message: Message) -> bool:
        self.names = message.get("names", [])
        return super()._on_check(message)

    def _test(
        self, question: Question, visible: Feedback | None = None, final: bool = False
    ) -> None:
        attempt = self._try(question, [], visible)
        steps = [s for s in self.work.steps[: self.step + 1] if self.experiments or not s.optional]
        trace = Trace()
        if attempt.visible.attempted:
            made = self._call(question, self.cases[question])
            is_renamed = visible is not None and not final
            name = str(next(iter(self.names), "")) if is_renamed else question.function
            code = excerpt(name, steps) or self.work.answers[question.id]
            trace = Trace(code, made, passed=attempt.visible.passed)
        best = self.traces.get(question, trace)
        self.traces[question] = max(trace, best, key=lambda each: each.merit)
        is_lacking = trace.made and INCOMPLETE.search(trace.made.error_text)
        is_settled = (final or trace.passed) and not (is_lacking or self._comes_again(question))
        if is_settled or self.step == len(self.work.steps):
            self.open.remove(question)


def excerpt(function: str, steps: list[Step]) -> str:
    """Return the student's code that made this name what it is after these steps."""
    found = []
    for step in steps:
        for each in statements(step.source):
            if step.theirs:
                found.append(each)
            elif not each.is_import:
                note = f"# From the homework's own cells: {', '.join(sorted(each.binds))}"
                found.append(each._replace(text=note, reads=set(), replaces=True))
    return "\n\n".join(found[i].text for i in relied_on({function}, found))


def traces(
    work: Work,
    homework: Homework,
    cases: dict[Question, Case],
    limits: Limits,
    stop: threading.Event,
) -> dict[Question, Trace]:
    """Skip the experiments, which are slow, unless a function lacks a name."""
    for experiments in False, True:
        found: dict[Question, Trace] = {}
        problem = "it is unfinished, or its cell does not run"
        try:
            with start_kernel(limits, stop) as kernel:
                tracer = Tracer(kernel, work, homework, cases)
                found = tracer.traces
                tracer.examine(experiments)
        except NeedsReview as reason:
            problem = str(reason)
        if not any(t.made and t.made.error_text.startswith("NameError") for t in found.values()):
            break
    return {
        q: found[q] if found.get(q, Trace()).code else Trace(work.answers[q.id], None, problem)
        for q in cases
    }
