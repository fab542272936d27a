"""The five sample runs as checks for check50, the peer in the benchmark."""

import os
import sys
from pathlib import Path

import check50

PROMPT = "Select a cell (row,col) > "
LAUNCHER = """
import sys, minesweeper
field = [["x" * (cell == "x") for cell in row] for row in sys.argv[1].split("/")]
minesweeper.GRID_SIZE, minesweeper.placeMines = len(field), lambda: field
minesweeper.main()
"""


def play(transcript: Path) -> None:
    header, body = transcript.read_text().split("\n---\n")
    Path("launch.py").write_text(LAUNCHER)
    game = check50.run(f"{sys.executable} launch.py {header.split()[-1]}")
    for turn, shown in enumerate(body.split(PROMPT)):
        if turn:
            typed, _, shown = shown.partition("\n")
            game.stdout(PROMPT, regex=False).stdin(typed, prompt=False)
        if shown:
            game.stdout(shown.partition("-\n")[2], regex=False)
    game.exit(0)


def register(transcript: Path) -> None:
    def check() -> None:
        play(transcript)

    # check50 finds a check by its name.
    check.__name__ = check.__qualname__ = check.__doc__ = transcript.stem.replace("-", "_")
    globals()[check.__name__] = check50.check()(check)


for path in sorted(Path(os.environ["TRANSCRIPTS"]).glob("*.txt")):
    if not path.name.startswith("flags"):
        register(path)
