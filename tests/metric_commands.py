"""Small programs that stand where COMET would."""

import json
import shlex
import sys

LENGTH = "print(len(segment['output']) / 100)"


class Program:
    """It runs `each` for every segment, and keeps what it was sent."""

    def __init__(self, folder, each=LENGTH, name="metric"):
        self.script, self._calls = folder / f"{name}.py", folder / f"{name}.calls"
        self.command = shlex.join([sys.executable, "-S", str(self.script), str(self._calls)])
        self.rewrite(each)

    def rewrite(self, each):
        self.script.write_text(
            "import json, os, sys\n"
            "segments = [json.loads(line) for line in sys.stdin]\n"
            "print(json.dumps(segments), file=open(sys.argv[1], 'a'), flush=True)\n"
            f"for segment in segments:\n    {each}\n"
        )

    @property
    def calls(self):
        lines = self._calls.read_text().splitlines() if self._calls.exists() else []
        return list(map(json.loads, lines))

    @property
    def outputs(self):
        return [[segment["output"] for segment in call] for call in self.calls]


def mean_length(lines):
    return sum(map(len, lines)) / len(lines) / 100
