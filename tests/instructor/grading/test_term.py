"""A term as a state machine: what is uploaded is what a simple model of the term gives.

The model knows nothing of the folder. It keeps each person's submissions, and the marks as the
markers saw them. Marks go through the formgrader's pages, and files through `grade` and `merge`.
"""

import os
import shutil
import tempfile
import zipfile
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import NamedTuple

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from nbformat.v4 import new_output

from instructor.grading import batch
from instructor.grading.batch import grade_class
from instructor.grading.marking.merge import merge
from instructor.grading.run import results
from instructor.grading.stored.folder import existing_folder
from tests.instructor.grading import tiny
from tests.instructor.grading.classroom import (
    ENGLISH,
    boxes,
    earned_on,
    open_tab,
    row,
    rows_in,
    save_table,
)
from tests.instructor.grading.made_up_class import Student, zipped

PENALTY = 10  # percent a day, of 40 points; Moodle's grade is of 10
PEOPLE = st.sampled_from([1, 2])
LABELS = st.sampled_from(["double", "q1", "q2"])
PLACES = st.sampled_from(["out", "copy"])
GUIDES = [  # of q1: as it began, reordered, reworded, and of the old style
    {"Says what.": 2, "Says why.": 3},
    {"Says why.": 3, "Says what.": 2},
    {"Says why.": 3, "Says how.": 2},
    {},
]
TICKS = st.fixed_dictionaries(
    {f"Says {word}.": st.integers(0, 2) for word in ("what", "why", "how")}
)


class Work(NamedTuple):
    is_right: bool = True
    text: str = "Because."
    output: str = "1"

    def page(self, label):
        return label, {"double": self.is_right, "q1": (self.text, self.output), "q2": None}[label]


WORK = st.builds(Work, st.booleans(), st.sampled_from(["Because.", "No."]), st.sampled_from("12"))


@dataclass
class Person:
    submissions: list = field(default_factory=list)  # each one's work, date and days late
    in_moodle: str = ""
    by_hand: bool = False  # that grade was typed in Moodle
    sent: str = ""  # the last grade that a worksheet had for this person
    outdated: str = ""  # a grade typed in Moodle, after which the total changed here


@dataclass
class Folder:
    counted: dict = field(default_factory=dict)  # each person's work
    marks: dict = field(default_factory=dict)  # by number: the person, page, points and criteria
    replaced: set = field(default_factory=set)  # the marks that a marker saw, and saved over
    guide: dict = field(default_factory=dict)

    def standing(self, person, label):
        page = person, self.counted[person].page(label)
        found = {n: mark[2] for n, mark in self.marks.items() if mark[:2] == page}
        return {n: points for n, points in found.items() if n not in self.replaced}

    def criteria(self, person):
        """Return the different ways in which q1's criteria are ticked."""
        ticks = [self.marks[n][3] for n in self.standing(person, "q1")]
        return [each for i, each in enumerate(ticks) if each and each not in ticks[:i]]

    def points(self, person, label):
        """Return a question's points, or None if they are not settled."""
        given = set(self.standing(person, label).values())
        automatic = 10 * self.counted[person].is_right if label == "double" else None
        if len(given) == 1 and (label != "q1" or len(self.criteria(person)) < 2):
            return automatic if given == {None} else given.pop()
        return None if given else automatic


class Term(RuleBasedStateMachine):
    def __init__(self, homework, scratch):
        super().__init__()
        self.homework, self.tabs = homework, {}
        self.root, self.clock = Path(tempfile.mkdtemp(dir=scratch)), count(1)
        self.people, self.folders = {1: Person(), 2: Person()}, {"out": Folder()}
        self.to_upload, self.the_assistant_s = {}, set()  # who may correct only their own marks

    def downloaded(self, path):
        os.utime(path, (1e9 + next(self.clock),) * 2)
        return path

    def saved(self, work):
        student = Student(self.homework)
        if not work.is_right:
            student.write(student.first, "return 0", 0)
        student.cell("hw0-q1").source = work.text
        student.cell("hw0-experiment").outputs = [new_output("stream", text=work.output)]
        return student.saved()

    @initialize(work=WORK)
    def begin(self, work):
        for person in self.people:
            self.hand_in(person, work, 0)
        self.write_guide(GUIDES[0])
        self.download_both("hw0.zip")
        self.mark("out", 1, "q1", 3)
        self.tick("out", 2, {"Says what.": 1, "Says why.": 2}, anew=False)
        for person in self.people:
            self.mark("out", person, "q2", 4)
        self.give_an_assistant_a_copy()

    @rule(person=PEOPLE, work=WORK, days=st.integers(0, 1))
    def hand_in(self, person, work, days):
        earlier = self.people[person].submissions
        late = days + (earlier[-1][2] if earlier else 0)
        earlier.append((work, f"Monday, 4 March 2030, 9:{next(self.clock):02} AM", late))

    @rule(person=PEOPLE, work=WORK, days=st.integers(0, 1), alone=st.booleans())
    def hand_in_before_a_download(self, person, work, days, alone):
        """Most faults are in these two steps, which chance would seldom put together."""
        self.hand_in(person, work, days)
        self.download_the_worksheet_alone() if alone else self.download_both("hw0.zip")

    @rule(name=st.sampled_from(["hw0.zip", "hw0 (1).zip"]))
    def download_both(self, name):
        self.in_zip = {n: each.submissions[-1] for n, each in self.people.items()}
        files = {
            f"P{n}_{n}_assignsubmission_file/hw0.ipynb": self.saved(work)
            for n, (work, _, _) in self.in_zip.items()
        }
        (self.root / name).write_bytes(zipped(files))
        self.zip = self.downloaded(self.root / name)
        self.download_the_worksheet_alone()

    @rule()
    def download_the_worksheet_alone(self):
        self.in_sheet, rows = {}, [ENGLISH]
        for n, each in self.people.items():
            _, date, days = each.submissions[-1]
            status = f"Submitted for grading - {days} days late" if days else "Submitted"
            cells = row(n, status, name=f"P{n}", grade=each.in_moodle)
            rows.append([*cells[:7], date, *cells[8:]])
            self.in_sheet[n] = each.submissions[-1], each.in_moodle, each.by_hand
        self.sheet = self.downloaded(save_table(self.root / "hw0.csv", rows))
        self.grade()

    def expected(self, n):
        """Return this person's grade, or None if it must wait."""
        (_, _, days), folder = self.in_zip[n], self.folders["out"]
        points = [folder.points(n, label) for label in ("double", "q1", "q2")]
        if self.in_sheet[n][0] != self.in_zip[n] or None in points:
            return None
        return f"{max(0, sum(points) + 20 - days * PENALTY / 100 * 40) / 4:.2f}"

    def write_guide(self, guide):
        text = "\n".join(f"- {points} points: {words}" for words, points in guide.items())
        self.solution = tiny.save(self.root, tiny.solution(text or "- (a) 2: what. 3: why."))
        self.folders["out"].guide = guide

    @rule(guide=st.sampled_from(GUIDES), regrade=st.booleans())
    def change_the_guide(self, guide, regrade):
        self.write_guide(guide)
        self.grade(regrade)

    @rule()
    def grade(self, regrade=False):
        out, folder = self.root / "out", self.folders["out"]
        grade_class(
            self.solution,
            self.zip,
            out,
            worksheet=self.sheet,
            late_penalty=PENALTY,
            regrade=regrade,
        )
        folder.counted = {n: work for n, (work, _, _) in self.in_zip.items()}
        table = rows_in(out / "upload" / "worksheet.csv")[1:]
        self.to_upload = {int(cells[0].split()[-1]): cells[4] for cells in table}
        with zipfile.ZipFile(out / "upload" / "feedback.zip") as archive:
            pages = {int(name.split("_")[1]): archive.read(name) for name in archive.namelist()}

        for n, person in self.people.items():
            grade, (_, held, by_hand) = self.expected(n), self.in_sheet[n]
            is_overruled = by_hand and grade == person.sent and held != person.outdated
            # An overruled score whose function has changed may wait for the marker.
            overruled = {m[1] for m in folder.marks.values() if m[0] == n and m[1][0] == "double"}
            may_wait = overruled and not folder.standing(n, "double")
            if grade is None or is_overruled or (may_wait and n not in pages):
                assert n not in self.to_upload
                assert n not in pages
            else:
                # Without a row, Moodle must have this grade whichever files were uploaded since.
                assert self.to_upload.get(n, held) == grade
                assert n in self.to_upload or person.in_moodle == grade or person.by_hand
                assert f"Grade: {float(grade):g} of 10".encode() in pages[n]
                assert [earned_on(pages[n])] == (folder.criteria(n) or [{}])
                person.sent, person.outdated = grade, held

    def open(self, place, person, label, **query):
        """Return the criteria that a tab shows, and the function that saves it."""
        folder = self.folders[place]
        seen, page = folder.standing(person, label), folder.counted[person].page(label)
        tab = open_tab(self.root / place, f"P{person}-{person}", label, **query)
        shown = boxes(tab.page)

        def save(given):
            tab(given)
            ticks = {words: given[words] for words in shown} if isinstance(given, dict) else {}
            points = sum(ticks.values()) if ticks else None if isinstance(given, dict) else given
            if seen or points is not None or label == "double":
                folder.replaced |= set(seen)
                folder.marks[number := next(self.clock)] = person, page, points, ticks
                if place == "copy":
                    self.the_assistant_s.add(number)

        return shown, save

    @rule(place=PLACES, person=PEOPLE, label=LABELS, points=st.integers(0, 5))
    def mark(self, place, person, label, points):
        self.open(place, person, label)[1](points)

    @rule(place=PLACES, person=PEOPLE, ticks=TICKS, anew=st.booleans())
    def tick(self, place, person, ticks, anew):
        folder = self.folders[place]
        shown, save = self.open(place, person, "q1", anew="yes" * anew)
        filled = {words: float(typed) for words, typed in shown.items() if typed}
        if folder.points(person, "q1") is not None:
            (stored,) = folder.criteria(person) or [{}]
            assert shown.keys() == (stored if stored and not anew else folder.guide).keys()
            assert filled == {words: stored[words] for words in shown if words in stored}
        save(ticks)

    @rule(place=PLACES, person=PEOPLE, ticks=TICKS)
    def save_an_old_tab_and_open_another(self, place, person, ticks):
        if place in self.tabs:
            self.tabs[place](ticks)
        self.tabs[place] = self.open(place, person, "q1")[1]

    @rule(place=PLACES, person=PEOPLE, label=LABELS)
    def clear_a_mark(self, place, person, label):
        if self.folders[place].standing(person, label):
            self.mark(place, person, label, None)

    @rule()
    def merge(self):
        merge(self.root / "out", [self.root / "copy"])
        self.folders["out"].marks |= self.folders["copy"].marks
        self.folders["out"].replaced |= self.folders["copy"].replaced & self.the_assistant_s
        self.grade()

    @rule()
    def give_an_assistant_a_copy(self):
        shutil.rmtree(self.root / "copy", ignore_errors=True)
        shutil.copytree(self.root / "out", self.root / "copy")
        ours, self.the_assistant_s = self.folders["out"], set()
        self.folders["copy"] = deepcopy(ours)
        self.tabs.pop("copy", None)

    @rule(person=PEOPLE)
    def change_a_grade_in_moodle(self, person):
        self.people[person].in_moodle = f"{next(self.clock) / 4 % 9 + 0.1:.2f}"  # none that we give
        self.people[person].by_hand = True

    @precondition(lambda self: self.to_upload)
    @rule()
    def upload(self):
        for n, grade in self.to_upload.items():
            self.people[n].in_moodle, self.people[n].by_hand = grade, False

    @invariant()
    def no_mark_has_vanished(self):
        for place, folder in self.folders.items():
            students = existing_folder(self.root / place).students()
            stored = [
                (int(s.lms_id), str(m.points), sorted((c.text, c.earned) for c in m.criteria))
                for s in students
                for m in s.marks
            ]
            given = [
                (n, str(p if p is None else float(p)), sorted(ticks.items()))
                for n, _, p, ticks in folder.marks.values()
            ]
            assert sorted(stored) == sorted(given)


def test_a_term(homework, tmp_path, monkeypatch):
    run, known = results.results, {}

    def run_once(work, *rest):  # two versions of the code are handed in, and a kernel takes 1 s
        if (steps := tuple(work.steps)) not in known:
            known[steps] = run(work, *rest)
        return known[steps]

    monkeypatch.setattr(results, "results", run_once)
    monkeypatch.setattr(batch, "cores", lambda: 1)
    monkeypatch.setattr(os, "fsync", lambda _: None)  # which would wait for the disk
    how = settings(
        max_examples=300 if os.environ.get("WEEKLY") else 20,
        stateful_step_count=30,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],  # shrinking a failure would take many minutes
    )
    run_state_machine_as_test(lambda: Term(homework, tmp_path), settings=how)
