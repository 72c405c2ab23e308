"""The `themescope` command. Heavy imports wait inside each command, so that help is instant."""

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent
LOCAL = ("localhost", "127.0.0.1", "::1")


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see --help)\n")


def build_parser() -> Parser:
    parser = Parser(
        prog="themescope",
        description="Find the themes in reviews. With no command, start the dashboard.",
    )
    parser.add_argument("--port", type=int, help="the dashboard's port (default: 8501)")
    parser.add_argument("--address", default="localhost", help="serve a team; needs a password")
    parser.add_argument("--host", action="append", default=[], help="a name that the team types")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str, file: str | None = None) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary)
        sub.add_argument("file", type=Path, metavar="FILE", nargs=file, help="a file of reviews")
        reading = sub.add_argument_group("to correct how FILE is read")
        reading.add_argument("--text", action="append", metavar="COLUMN", help="repeatable")
        for role in ("title", "rating", "date", "id", "translation"):
            reading.add_argument(f"--{role}", metavar="COLUMN")
        reading.add_argument("--segments", action="append", metavar="COLUMN", help="repeatable")
        reading.add_argument("--dates", choices=["day-first", "month-first"])
        reading.add_argument("--scale", nargs=2, type=float, metavar=("LOW", "HIGH"))
        reading.add_argument("--sheet", help="the sheet of a workbook")
        reading.add_argument("--paragraphs", action="store_true", help="one review a paragraph")
        if name not in ("read", "topics"):
            sub.add_argument("--model", help="a sentence-transformers name or folder")
        if name in ("assign", "compare", "report", "shares"):
            sub.add_argument("--themes", type=Path, help="theme, description, keywords")
            sub.add_argument("--labels", type=Path, required=name == "compare", help="id, themes")
            sub.add_argument(
                "--teach",
                type=int,
                nargs="?",
                const=300,
                metavar="REVIEWS",
                help="let THEMESCOPE_LLM_URL teach the recommended method",
            )
            sub.add_argument("--labeller", metavar="NAME", help="whose labels these are")
        if name in ("assign", "compare"):
            sub.add_argument("--translator", help="a sequence-to-sequence model")
        if name != "add":
            needed = name in ("discover", "assign", "report", "findings")
            sub.add_argument("--out", type=Path, required=needed, help="where to write the result")
        return sub

    command("read", "Print the reviews of a file as JSON Lines.")
    sub = command("discover", "Write the clusters, categories, map and curve to a folder.")
    sub.add_argument("--epsilon", type=float, help="default: the recommended one")
    sub.add_argument("--dichotomy", action="store_true", help="use the dichotomy search")
    sub.add_argument("--space", choices=["umap", "pca", "raw"], default="umap")
    sub.add_argument("--min-samples", type=int, default=5)
    sub.add_argument("--categories", type=int, help="default: chosen from the data")
    sub = command("assign", "Give each review its themes.")
    sub.add_argument("--method", default="recommended", help="a name that `compare` prints")
    sub = command("compare", "Score each method against labels.")
    sub.add_argument("--run", action="append", default=[], metavar="METHOD", help="a slow one too")
    sub.add_argument("--output", action="append", default=[], type=Path, help="another tool's")
    sub = commands.add_parser("score", help="Score one label file against another.")
    sub.add_argument("truth", type=Path, metavar="TRUTH")
    sub.add_argument("predicted", type=Path, metavar="PREDICTED")
    sub.add_argument("--out", type=Path)
    sub = command("topics", "Fit and score LDA candidates.")
    sub.add_argument("--candidates", type=_numbers, help="topic counts, such as 10,50,100")
    sub.add_argument("--expert", type=Path, help="a theme list with keywords")
    sub.add_argument("--by", metavar="SEGMENT", help="fit each value of a segment apart")
    sub = command("add", "Add the new reviews of a file to a named project.")
    sub.add_argument("--project", required=True, help="created if it does not exist")
    command("findings", "Write the specific problems and requests to a folder.", file="?")
    command("shares", "Give each theme's share of the reviews, and how far to trust it.", file="?")
    command("report", "Write the report as X.html or X.pptx, or the workbook as X.xlsx.", file="?")
    for name in ("findings", "shares", "report"):
        sub = commands.choices[name]
        sub.add_argument("--project", help="a named project; FILE is added to it first")
        if name != "findings":
            sub.add_argument("--random-sample", action="store_true", help="labels drawn at random")
    commands.choices["report"].add_argument(
        "--language", choices=["en", "fr"], help="default: as saved on the Report page"
    )
    for name in ("discover", "findings", "report"):
        commands.choices[name].add_argument(
            "--language-model", action="store_true", help="reword with THEMESCOPE_LLM_URL"
        )
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    sys.path.insert(0, str(ROOT))  # As Streamlit does for app.py.
    # Idle BLAS threads otherwise spin, and take a core from the browser or the next step.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "8")
    # Imports and word lists make millions of objects that last. Looking for cycles among them at
    # the usual rate, and once more on leaving, would take a tenth of a command's time.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    args = build_parser().parse_args(argv)
    from core.analysis.error_messages import explain
    from core.store import folder

    try:
        folder.start_log()
        if args.command is None:
            return serve(args)
        if args.command != "read" and vars(args).get("file"):
            import_module("core.text.languages").load_ahead()
        import_module(f"commands.{args.command}").run(args)
        import_module("commands.shared").console.flush()
    except BrokenPipeError:  # As in `themescope read FILE | head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        print(" ".join(explain(error).split()), file=sys.stderr)
        return 1
    return 0


def serve(args: argparse.Namespace) -> int:
    """The safe defaults are in .streamlit/config.toml, so that they hold however it is started."""
    from core.errors import Refusal

    options = [f"--server.address={args.address}"]
    if args.address not in LOCAL or args.host:
        if not os.environ.get("THEMESCOPE_PASSWORD"):
            raise Refusal("Serving a team needs a password: set THEMESCOPE_PASSWORD first.")
        hosts = [*LOCAL, *args.host, args.address] if args.host else ["*"]
        options += [f"--server.allowedHosts={host}" for host in hosts]
    if args.port:
        options.append(f"--server.port={args.port}")
    if args.no_browser:
        options.append("--server.headless=true")
    from streamlit.web.cli import main as streamlit

    return streamlit(["run", str(ROOT / "app.py"), *options], prog_name="themescope")


def _numbers(text: str) -> list[int]:
    try:
        return list(dict.fromkeys(int(part) for part in text.split(",")))
    except ValueError:
        raise argparse.ArgumentTypeError("give whole numbers joined by commas") from None


if __name__ == "__main__":
    sys.exit(main())
