"""The instructor's commands: `python -m instructor --help`."""

import argparse
import io
import sys
from pathlib import Path

from instructor.course import ROOT, SOLUTIONS, CourseError, load
from instructor.grading.errors import Refused


def grade(arguments: argparse.Namespace) -> None:
    from instructor.grading.batch import grade_class
    from instructor.grading.run.examiner import Limits

    sources = {path.stem: path for path in sorted((ROOT / SOLUTIONS).glob("*.ipynb"))}
    if arguments.homework not in sources:
        raise Refused(f"There is no {arguments.homework}. There are: {', '.join(sources)}.")
    if arguments.jobs is not None and arguments.jobs < 1:
        raise Refused("--jobs must be at least 1.")
    if arguments.grade_column and not arguments.worksheet:
        raise Refused("--grade-column names a column of the worksheet. Add --worksheet FILE.")
    try:
        grade_class(
            sources[arguments.homework],
            arguments.submissions,
            arguments.out,
            worksheet=arguments.worksheet,
            grade_column=arguments.grade_column,
            late_penalty=load().late_penalty,
            term=load().term,
            jobs=arguments.jobs,
            regrade=arguments.regrade,
            limits=Limits(confined=not arguments.unconfined),
        )
    except KeyboardInterrupt:
        raise Refused("\nStopped. The same command goes on from here.") from None


def formgrader(arguments: argparse.Namespace) -> None:
    from instructor.grading.marking.formgrader import open_formgrader

    open_formgrader(arguments.folder, load().late_penalty)


def merge(arguments: argparse.Namespace) -> None:
    from instructor.grading.marking.merge import merge

    merge(arguments.folder, arguments.copies)


def oral(arguments: argparse.Namespace) -> None:
    from instructor.grading.oral.pages import write_pages
    from instructor.grading.run.examiner import Limits

    write_pages(arguments.folder, arguments.out, Limits(confined=not arguments.unconfined))


def samples(arguments: argparse.Namespace) -> None:
    from instructor.samples.page import write_samples

    write_samples(arguments.out, load())
    print(f"Wrote {arguments.out}. Give it to your assistants, and not to the class.")


def homework(arguments: argparse.Namespace) -> None:
    from instructor.authoring.refresh import refresh

    course = load()
    refresh(course, list(map(course.homework, arguments.names)) or course.units("homework"))


def check(arguments: argparse.Namespace) -> None:
    from instructor.authoring import lint

    findings = lint.check(load())
    for finding in findings:
        if finding.is_error or not arguments.no_advice:
            print(finding, end="\n\n")
    errors = sum(finding.is_error for finding in findings)
    print(f"Errors, which stop a release: {errors}. Advice: {len(findings) - errors}.")
    if errors or (findings and arguments.strict):
        raise SystemExit(1)


def handout(arguments: argparse.Namespace) -> None:
    from instructor.authoring.publish.handout import write_handout

    course = load().until(arguments.week)
    write_handout(arguments.out, course)
    print(
        f"Wrote {arguments.out}, with {len(course.units())} notebooks, up to week "
        f"{course.weeks[-1].number}."
    )


def post(arguments: argparse.Namespace) -> None:
    from instructor.authoring.publish.handout import write_alone

    write_alone(arguments.out, load(), arguments.homework)
    print(f"Wrote {arguments.out}")


def solutions(arguments: argparse.Namespace) -> None:
    from instructor.authoring.publish.worked_solution import write_worked

    write_worked(arguments.out, load(), arguments.homework)
    print(f"Wrote {arguments.out}. Post it only after the last extension has ended.")


def quiz(arguments: argparse.Namespace) -> None:
    from instructor.authoring.publish.papers.moodle import write_quiz

    count = write_quiz(arguments.out, load(), arguments.week, arguments.variants, arguments.seed)
    print(f"Wrote {count} questions to {arguments.out}")
    print('Import it into the question bank as Moodle XML, with "Get category from file" ticked.')


def exam(arguments: argparse.Namespace) -> None:
    from instructor.authoring.publish.papers import pages, selection

    chosen = {k: count for k in selection.KINDS if (count := getattr(arguments, k)) is not None}
    if arguments.week is not None:
        if chosen or arguments.minutes is not None:
            raise Refused("A problem sheet has a fixed mix. For an exam, use --until-week.")
        seed = 1 if arguments.seed is None else arguments.seed
        paper = selection.problem_sheet(load(), arguments.week, seed)
    elif arguments.seed is None:
        raise Refused("An exam needs --seed N, where N is any whole number.")
    else:
        paper = selection.exam(
            load(), arguments.seed, arguments.until_week, minutes=arguments.minutes, chosen=chosen
        )
    pages.write_paper(arguments.out, paper)
    print(f"Wrote exam.html and key.html to {arguments.out}")
    print(f"{paper.title}: {paper.points} points, {paper.minutes} minutes.")
    if arguments.week is None:
        print(*(f"--{kind} {len(each)}" for kind, each in zip(selection.KINDS, paper.sections)))
        print(
            f"Give the next sitting --seed {paper.seed + 1}. Questions of this one return with "
            f"{paper.seed + selection.SITTINGS}, and with every fourth seed."
        )


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m instructor")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    command = commands.add_parser(
        "grade",
        help="grade a class's homework",
        description="Grade a class's homework. The students' code is confined: "
        "docs/grading.md says how.",
    )
    command.add_argument("homework", metavar="HOMEWORK", help="such as hw1")
    command.add_argument(
        "submissions",
        metavar="SUBMISSIONS",
        type=Path,
        help="Moodle's or Canvas's zip, or a folder with a notebook or a folder for each student",
    )
    command.add_argument(
        "--out", metavar="FOLDER", type=Path, required=True, help="one for each homework"
    )
    command.add_argument(
        "--worksheet",
        metavar="FILE",
        type=Path,
        help="Moodle's grading worksheet or Canvas's gradebook export, to be filled in",
    )
    command.add_argument(
        "--grade-column", metavar="NAME", default="", help="the worksheet's, if the run asks"
    )
    command.add_argument("--jobs", metavar="N", type=int, help="default: one for each core")
    command.add_argument("--regrade", action="store_true", help="run unchanged submissions too")
    command.add_argument(
        "--unconfined",
        action="store_true",
        help="run the students' code with your own rights, where it cannot be confined",
    )
    command.set_defaults(run=grade)

    command = commands.add_parser("formgrader", help="mark written answers in the browser")
    command.add_argument("folder", metavar="FOLDER", type=Path, help="the --out of `grade`")
    command.set_defaults(run=formgrader)

    command = commands.add_parser("merge", help="bring in the marks from assistants' copies")
    command.add_argument("folder", metavar="FOLDER", type=Path, help="the --out of `grade`")
    command.add_argument("copies", metavar="COPY", type=Path, nargs="+", help="it is only read")
    command.set_defaults(run=merge)

    command = commands.add_parser("oral", help="write a page for a talk with each student")
    command.add_argument("folder", metavar="FOLDER", type=Path, help="the --out of `grade`")
    command.add_argument("--out", metavar="FILE.html", type=Path, required=True)
    command.add_argument("--unconfined", action="store_true", help="as for `grade`")
    command.set_defaults(run=oral)

    command = commands.add_parser("samples", help="write two sample projects, for assistants")
    command.add_argument("--out", metavar="FILE.html", type=Path, required=True)
    command.set_defaults(run=samples)

    command = commands.add_parser("check", help="find what an edit broke, with no notebook run")
    command.add_argument("--strict", action="store_true", help="fail on advice too")
    command.add_argument("--no-advice", action="store_true", help="print only the errors")
    command.set_defaults(run=check)

    command = commands.add_parser("homework", help="record the checks, and write student copies")
    command.add_argument("names", metavar="HOMEWORK", nargs="*", help="default: all of them")
    command.set_defaults(run=homework)

    command = commands.add_parser("handout", help="write the zip that a class gets")
    command.add_argument("--out", metavar="ZIP", type=Path, default=Path("dist/handout.zip"))
    command.add_argument("--week", metavar="N", type=int, help="only the weeks up to N")
    command.set_defaults(run=handout)

    command = commands.add_parser("post", help="write a homework, to be posted as a single file")
    command.add_argument("homework", metavar="HOMEWORK", help="such as hw1")
    command.add_argument("--out", metavar="FILE.ipynb", type=Path, required=True)
    command.set_defaults(run=post)

    command = commands.add_parser("solutions", help="write a homework's worked solution")
    command.add_argument("homework", metavar="HOMEWORK", help="such as hw1")
    command.add_argument("--out", metavar="FILE.ipynb", type=Path, required=True)
    command.set_defaults(run=solutions)

    command = commands.add_parser("quiz", help="write a week's practice questions as Moodle XML")
    command.add_argument("--week", metavar="N", type=int, required=True)
    command.add_argument("--out", metavar="FILE.xml", type=Path, required=True)
    command.add_argument(
        "--variants", metavar="N", type=int, default=10, help="of each calculation; default: 10"
    )
    command.add_argument("--seed", metavar="N", type=int, default=0, help="chooses the numbers")
    command.set_defaults(run=quiz)

    command = commands.add_parser("exam", help="write an exam or a problem sheet, and its key")
    command.add_argument("--seed", metavar="N", type=int, help="add 1 for each new sitting")
    command.add_argument("--out", metavar="FOLDER", type=Path, required=True)
    weeks = command.add_mutually_exclusive_group()
    weeks.add_argument(
        "--week", metavar="N", type=int, help="that week's problem sheet, of practice questions"
    )
    weeks.add_argument("--until-week", metavar="N", type=int, help="a midterm, on weeks 1 to N")
    command.add_argument(
        "--minutes", metavar="N", type=int, help="default: 15 for each lesson, and at most 120"
    )
    mix = command.add_argument_group(
        "how many questions, of 2, 6, 6 and 12 points; the kinds that you leave out fill the time"
    )
    for kind in "concepts", "calculations", "code", "derivations":
        mix.add_argument(f"--{kind}", metavar="N", type=int)
    command.set_defaults(run=exam)
    return parser


def main(argv: list[str] | None = None) -> None:
    arguments = build_parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):  # a name that the terminal lacks stops nothing
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        arguments.run(arguments)
    except (Refused, CourseError, OSError) as error:
        raise SystemExit(str(error)) from None
    except ModuleNotFoundError as error:
        install = 'python -m pip install --editable ".[instructor]"'
        raise SystemExit(f"This needs {error.name}. Run: {install}") from None
    except Exception as error:
        from instructor.authoring.findings import in_definition

        raise SystemExit(str(in_definition(error))) from None


if __name__ == "__main__":
    main()
