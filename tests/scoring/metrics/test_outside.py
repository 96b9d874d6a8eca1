"""Metrics that are commands, and the exact-match filter before any metric."""

import json
import shlex
import signal
import subprocess
import sys
import time

import psutil
import pytest
from pytest import approx

import yakugo
from tests.metric_commands import Program, mean_length
from yakugo.commands.metric_options import commands_of, options_of
from yakugo.messages import InputError
from yakugo.metrics import command
from yakugo.metrics.batched import needing_torch
from yakugo.metrics.catalog import METRICS, can_filter
from yakugo.metrics.command import CommandFailed
from yakugo.metrics.statistics import Statistics

SOURCES = ["金閣寺は京都にある。", "鴨川は流れる。", "庭には石がある。"]
REFERENCES = ["Kinkaku-ji is in Kyoto.", "The Kamo River flows.", "The garden has stones."]
TERMS = [["Kinkaku-ji"], [["Kamo River", "Kamogawa"]], []]
GOOD = ["Kinkaku-ji stands in Kyoto.", "The Kamogawa runs.", "Stones lie\u2028in the garden."]
POOR = ["The pavilion stands in Kyoto, they say.", "The Kamogawa runs.", "Stones."]


def score(program, outputs=None, options=None, **settings):
    return yakugo.score(
        outputs or {"good": GOOD, "poor": POOR},
        [REFERENCES],
        TERMS,
        "en",
        source=SOURCES,
        metric_commands={"My-Metric": getattr(program, "command", program)},
        metric_options={"my-metric": options or {}},
        **settings,
    )


def test_a_command_is_a_metric_like_any_other(tmp_path):
    report = score(Program(tmp_path), rank_by="my-metric", significance=True)
    good, poor = report.systems
    assert good.scores["My_Metric"] == approx(mean_length(GOOD))
    low, high = poor.intervals["My_Metric"]
    assert (low, high) == approx((0.07, 0.39))
    assert (report.ranked_by, good.standing.rank, poor.standing.rank) == ("My_Metric", 1, 2)
    (pair,) = [pair for pair in report.pairs if pair.metric == "My_Metric"]
    assert pair.difference == approx(mean_length(GOOD) - mean_length(POOR))
    stored = Statistics.from_bytes(good.statistics.to_bytes())
    assert stored.sentence_scores("My_Metric").tolist() == [0.27, 0.18, 0.25]


def test_it_runs_once_and_gets_each_segment_once(tmp_path):
    program = Program(tmp_path)
    near = [GOOD[0].replace("-", "\u2010"), *GOOD[1:]]
    report = score(program, {"near": near, "poor": POOR}, {"worst": 0}, rank_by="exact-my-metric")
    assert program.outputs == [[*near, POOR[0], POOR[2], GOOD[0]]]
    assert program.calls[0][1] == {
        "source": SOURCES[1],
        "output": GOOD[1],
        "references": [REFERENCES[1]],
        "terms": TERMS[1],
    }
    assert report.systems[0].without_near_misses["exact_My_Metric"] == approx(mean_length(GOOD))


def test_the_signature_follows_the_script_and_hides_the_command(tmp_path):
    program = Program(tmp_path)
    first = score(program).signature
    assert score(program, options={"timeout": 9}).signature == first
    assert str(tmp_path) not in first
    others = [score(program, options=each).signature for each in ({"version": 2}, {"scale": 100})]
    program.rewrite("print(1)")
    assert len({first, *others, score(program).signature}) == 4


@pytest.mark.parametrize(
    ("each", "reason"),
    [
        ("print(1); sys.exit(3)", "crashed, with exit status 3"),
        ("os.kill(os.getpid(), 9)", "crashed"),
        ("print('nan')", "Line 1 of what My-Metric printed is not a finite number"),
        ("print('-inf')", "not a finite number"),
        ("print(1.7e308)", "not a finite number"),
        ("print('Loading'); print(1)", "Line 1 of what"),
        ("print(1); print()", "Line 2 of what"),
        ("print(1); print(1)", "gave 10 scores for 5 segments"),
        ("pass", "gave 0 scores for 5 segments"),
    ],
)
def test_a_fault_gives_a_reason_and_no_score(tmp_path, each, reason):
    with pytest.raises(CommandFailed, match=reason):
        score(Program(tmp_path, each))


def test_what_it_printed_is_in_the_log_and_not_in_the_message(tmp_path):
    each = "print(segment['references'][0]); print(segment['references'], file=sys.stderr)"
    with pytest.raises(CommandFailed) as caught:
        score(Program(tmp_path, each))
    assert "Kyoto" not in json.dumps(caught.value.message.to_json())
    assert REFERENCES[0] in caught.value.log and REFERENCES[2] in str(caught.value)


def test_endless_output_is_stopped(monkeypatch):
    monkeypatch.setattr(command, "_MOST_BYTES", 1000)
    with pytest.raises(CommandFailed, match="printed without end"):
        score("while :; do echo 1; done")


def has_ended(pid_file):
    try:
        child = psutil.Process(int(pid_file.read_text()))
        for _ in range(100):
            if child.status() == psutil.STATUS_ZOMBIE:
                return True
            time.sleep(0.05)
    except psutil.NoSuchProcess:
        return True
    return False


def leaving_a_child(pid_file, then):
    return f"sleep 60 & echo $! > {shlex.quote(str(pid_file))}; {then}"


def test_a_hang_is_stopped_with_its_children(tmp_path):
    with pytest.raises(CommandFailed, match=r"did not finish in 0\.5 seconds"):
        score(leaving_a_child(tmp_path / "pid", "wait"), options={"timeout": "0.5"})
    assert has_ended(tmp_path / "pid")


def test_a_command_that_succeeds_leaves_no_child(tmp_path):
    report = score(leaving_a_child(tmp_path / "pid", r"printf '1\r\n2\r\n3\r\n4\r\n5\r\n\n'"))
    assert report.systems[0].scores["My_Metric"] == 2
    assert has_ended(tmp_path / "pid")


def test_a_command_dies_with_a_caller_that_is_killed(tmp_path):
    run = "import sys, yakugo.metrics.command as c; c.Command('m', sys.argv[1]).score([], 'en')"
    killing = leaving_a_child(tmp_path / "pid", "kill -KILL $PPID; wait")
    assert subprocess.run([sys.executable, "-c", run, killing]).returncode == -signal.SIGKILL
    assert has_ended(tmp_path / "pid")


@pytest.mark.parametrize(
    ("each", "options", "expected"),
    [
        ("print(len(segment['output']))", {}, [0, 18, 7]),
        ("print(len(segment['output']))", {"worst": 10}, [10, 18, 10]),
        ("print(-len(segment['output']))", {}, [-25, -18, -7]),
        ("print(len(segment['output']) / 100)", {"scale": -100}, [-25, -18, -7]),
        ("print(-len(segment['output']))", {"worst": -50}, [-50, -18, -7]),
        ("print(len(segment['output']))", {"worst": 15, "scale": -1}, [-15, -15, -7]),
    ],
)
def test_a_failing_sentence_gets_the_worst_score(tmp_path, each, options, expected):
    report = score(Program(tmp_path, each), options=options, metrics=["Exact+My-Metric"])
    assert report.systems[1].statistics.sentence_scores("exact_My_Metric") == approx(expected)


def test_negative_scores_need_no_option(tmp_path):
    program = Program(
        tmp_path, "print(-abs(len(segment['output']) - len(segment['references'][0])))"
    )
    assert score(program).systems[1].scores["My_Metric"] == approx(-(16 + 3 + 15) / 3)
    assert len(program.calls[0]) == 5
    # Each line is as long as its reference, so this system's own scores are all the best there is.
    termless = {"termless": ["x" * len(line) for line in REFERENCES]}
    for outputs in (termless, termless | {"endless": ["Kinkaku-ji" * 99, *GOOD[1:]]}):
        found = score(program, outputs, rank_by="exact-my-metric").systems[0]
        assert found.statistics.sentence_scores("exact_My_Metric").tolist() == [-25, -25, 0]
    assert len(program.calls) == 3


def test_a_stated_worst_score_is_in_the_signature(tmp_path):
    program, filtered = Program(tmp_path, "print(-1)"), ["exact-my-metric"]
    assert "worst" not in score(program, metrics=filtered).signature
    assert (
        "Exact+My-Metric-worst:0" in score(program, None, {"worst": 0}, metrics=filtered).signature
    )


@pytest.mark.parametrize("key", [k for k in METRICS if can_filter(k) and not METRICS[k].is_batched])
def test_blanking_a_sentence_never_helps_it_behind_the_filter(key):
    rambling = ["Kinkaku-ji " + "and so on " * 9, *GOOD[1:]]
    outputs = {"rambling": rambling, "blanked": ["", *GOOD[1:]], "poor": POOR}
    report = yakugo.score(outputs, [REFERENCES], TERMS, "en", metrics=[f"exact-{key}"])
    kept, blanked, failing = (
        METRICS[key].merit(each.statistics.sentence_scores(f"exact_{key}")[0])
        for each in report.systems
    )
    assert kept >= blanked == failing


@pytest.mark.parametrize(
    "name",
    ["BLEU", "exact-x", "name", "terms", "bleu-low", "human", "a b", "a|b", "../a", "", "a--b"],
)
def test_a_name_cannot_stand_for_anything_else(name):
    with pytest.raises(InputError, match=r"cannot name a metric|already names"):
        yakugo.score({"a": GOOD}, [REFERENCES], None, "en", metric_commands={name: "true"})


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"layer": 1}, "has no option"),
        ({"timeout": 0}, "will not do"),
        ({"worst": "nan"}, "will not"),
    ],
)
def test_options_are_checked(options, reason):
    with pytest.raises(InputError, match=reason):
        score("true", options=options)


def test_the_command_lines_forms():
    assert commands_of(["a=X=1 run --b=c"]) == {"a": "X=1 run --b=c"}
    assert options_of(["m-1.5.worst=-2"]) == {"m-1.5": {"worst": "-2"}}
    for parse, given in (
        (commands_of, ["run"]),
        (commands_of, ["a=b", "a=c"]),
        (options_of, ["a=1"]),
    ):
        with pytest.raises(InputError):
            parse(given)


def test_a_missing_extra_says_how_to_install_it():
    with pytest.raises(InputError, match=r"Kiwi needs absent_module.*pip install .*torch"):  # noqa: SIM117
        with needing_torch("Kiwi"):
            import absent_module  # noqa: F401


def test_scoring_imports_no_model_and_nothing_to_run_commands(tmp_path):
    (tmp_path / "a.txt").write_text("The Kamo River flows.\n")
    run = (
        "import atexit, sys; atexit.register(lambda: print(*sys.modules));"
        "from yakugo_platform.cli import main; main()"
    )
    words = [sys.executable, "-c", run, "score", "a.txt", "--ref", "a.txt", "--lang", "en"]
    printed = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    heavy = {"torch", "transformers", "yakugo_learned", "yakugo.metrics.command", "django", "scipy"}
    assert "yakugo.metrics.scorer" in printed.split() and not heavy & set(printed.split())
