"""The whole `discover` command beside BERTopic, each in a new process, after a warm-up run."""

import argparse
import sys
from pathlib import Path

from benchmarks.harness import THEMESCOPE, run, scratch, show, shuffled
from core.text.languages import main_languages, model_for

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("file", type=Path)
parser.add_argument("--size", type=int, default=10_000)
parser.add_argument("--large", type=int, help="also run Themescope alone on this many reviews")
args = parser.parse_args()

frame = shuffled(args.file)
peer = [sys.executable, "-m", "benchmarks.bertopic_peer"]
model = model_for(main_languages(frame["text"][: args.size].tolist()))
rows: list[dict[str, object]] = []
with scratch() as folder:
    file = folder / "reviews.csv"
    for sample in (frame[-300:], frame[:-300][: args.size]):
        sample.to_csv(file, index=False)
        theirs = run(*peer, file, model, folder / "peer.csv")
        ours = run(*THEMESCOPE, "discover", file, "--out", folder / "out")
    runs = [("Themescope", len(sample), ours), ("BERTopic", len(sample), theirs)]
    if args.large:
        frame[-args.large :].to_csv(file, index=False)
        large = run(*THEMESCOPE, "discover", file, "--out", folder / "out")
        runs.append(("Themescope", args.large, large))
show(
    [
        {"tool": tool, "reviews": size, "seconds": time, "GiB": memory, "ratio": time / ours[0]}
        for tool, size, (time, memory) in runs
    ]
)
