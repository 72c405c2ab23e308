"""What every command does: read FILE, open the project, and write the result."""

import sys
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from core.errors import Refusal
from core.output import files
from core.progress import Console
from core.reviews import Reading, build_reviews, guess_columns, read_file

if TYPE_CHECKING:
    from core.interface import Project

console = Console(patient=True)


def reading(args: Namespace) -> Reading:
    """FILE, read like the earlier files of the named project, if there is one."""
    table = read_file(args.file, paragraphs=args.paragraphs, sheet=args.sheet)
    roles = ("text", "title", "rating", "date", "id", "translation", "segments", "scale")
    chosen = {role: value for role in roles if (value := getattr(args, role)) is not None}
    chosen = {r: tuple(v) if isinstance(v, list) else v or None for r, v in chosen.items()}
    if args.dates:
        chosen["day_first"] = args.dates == "day-first"
    if name := getattr(args, "project", None):
        from core.analysis import home, imports

        found = imports.read(home.find(name), table, **chosen)
    else:
        found = build_reviews(table, replace(guess_columns(table), **chosen))
    console.say(found.notices)
    if found.ambiguous_dates and not args.dates:
        console.say(["If that is wrong, give --dates month-first."])
    return found


def project(args: Namespace) -> Project:
    """The named project or a one-off, with the command's files and models loaded into it."""
    from core.analysis import imports, model_answers
    from core.interface import Project

    given, name = vars(args), getattr(args, "project", None)
    if not args.file and not name:
        raise Refusal("Give a FILE, or a project with --project.")
    found = reading(args) if args.file else None
    if found and not name:
        opened = Project.temporary(args.file.name, found, console)
    else:
        opened = Project.open(str(name), create=bool(found), console=console)
        if found:
            console.say(imports.add(opened, [(args.file.name, found)]))
    listed = opened.add_themes(args.themes) if given.get("themes") else []
    if given.get("labels"):
        opened.add_labels(args.labels, given.get("random_sample", False), args.labeller, listed)
    models = {"embeddings": given.get("model"), "translator": given.get("translator")}
    if models := {role: model for role, model in models.items() if model}:
        chosen = model_answers.chosen_models(opened)
        model_answers.choose_models(opened, replace(chosen, **models))
    if given.get("teach"):
        opened.teach(args.teach)
    return opened


def guard(args: Namespace, outputs: Iterable[Path] | None = None) -> None:
    """Refuse to write over any file that the command was given. By default it writes `--out`."""
    given = [value for name, value in vars(args).items() if name != "out"]
    flat = [path for value in given for path in (value if isinstance(value, list) else [value])]
    written = filter(None, [args.out]) if outputs is None else outputs
    files.refuse_overwriting(written, [path for path in flat if isinstance(path, Path)])


def emit(data: bytes, path: Path | None) -> None:
    if path is None:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    else:
        files.write({path: data})
