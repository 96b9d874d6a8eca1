"""Time `dba` against our `plain`, and against transformers 4.56.2's `force_words_ids`.

    python -m benchmarks.constrained_search [--sentences 414] [--peer-sentences 100] [--threads 2]

All use t5-small in float32 on the CPU, with beam 5, on iate414. The peer is installed apart, under
~/.cache/yakugo, and runs in its own process on this environment's torch.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import torch

MODEL, PREFIX, BEAM = "google-t5/t5-small", "translate English to German: ", 5
PEER = "transformers==4.56.2"


def timed(translate: Callable[[], list[str]]) -> tuple[list[str], float]:
    """One thread is timed by its CPU time, so that other work on the machine does not count."""
    clock = time.process_time if torch.get_num_threads() == 1 else time.perf_counter
    started = clock()
    return translate(), clock() - started


def serve_as_peer() -> None:
    """One sentence at a time, since `force_words_ids` gives a whole batch the same terms."""
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    model = AutoModelForSeq2SeqLM.from_pretrained(MODEL)

    def translate(source: str, terms: list[str]) -> str:
        batch = tokenizer(PREFIX + source, return_tensors="pt")
        words = tokenizer(terms, add_special_tokens=False).input_ids
        limit = 2 * batch.input_ids.size(1) + 10 + sum(map(len, words))  # the same as ours
        tokens = model.generate(
            **batch,
            force_words_ids=words,
            num_beams=BEAM,
            max_new_tokens=limit,
            early_stopping=True,
        )
        return tokenizer.decode(tokens[0], skip_special_tokens=True)

    translate("Hello.", ["Hallo"])
    sentences = json.load(sys.stdin)
    print(json.dumps(timed(lambda: [translate(source, terms) for source, terms in sentences])))


def run_peer(sources: list[str], terms: list[list[str]]) -> tuple[list[str], float]:
    # Kept for the next run. It needs no torch of its own, so pip fetches none.
    folder = Path.home() / ".cache" / "yakugo" / f"{PEER}-{sys.implementation.cache_tag}"
    if not (folder / "transformers").is_dir():
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--target", folder, PEER]
        subprocess.run(install, check=True)
    finished = subprocess.run(
        [sys.executable, "-m", __spec__.name, "--as-peer", f"--threads={torch.get_num_threads()}"],
        input=json.dumps(list(zip(sources, terms, strict=True))),
        env=os.environ | {"PYTHONPATH": str(folder), "TRANSFORMERS_VERBOSITY": "error"},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    return json.loads(finished.stdout)


def compare(sentences: int, peer_sentences: int) -> None:
    from sacrebleu import corpus_bleu

    from benchmarks.common import data_folder
    from yakugo.formats.files import read_lines
    from yakugo.formats.term_files import read_terms
    from yakugo.terms import TermRule
    from yakugo_baselines import Translator

    folder = data_folder() / "iate414" / "en-de"
    sources, references = read_lines(folder / "source.txt"), read_lines(folder / "reference.txt")
    terms, _ = read_terms(folder / "terms.dic", "de", len(sources))
    shuffled = random.Random(0).sample(range(len(sources)), len(sources))
    translator = Translator("en-de", [MODEL], prefix=PREFIX, device="cpu")
    translator.translate(["Hello."], [["Hallo"]], "dba")

    def measure(system: str, count: int) -> float:
        lines = shuffled[:count]
        given, wanted = [sources[line] for line in lines], [terms[line] for line in lines]
        if system == PEER:
            outputs, seconds = run_peer(given, wanted)
        else:
            outputs, seconds = timed(
                lambda: translator.translate(given, wanted, system, beam=BEAM).outputs
            )
        missed = sum(map(len, map(TermRule("de").missing, wanted, outputs)))
        met = 100 - 100 * missed / sum(map(len, wanted))
        bleu = corpus_bleu(outputs, [[references[line] for line in lines]]).score
        print(f"{system:22}{len(lines):10}{met:11.1f}{bleu:7.2f}{len(lines) / seconds:13.2f}")
        return seconds

    print(f"{'System':22} Sentences  Terms met   BLEU  Sentences/s")
    if sentences:
        plain, ours = measure("plain", sentences), measure("dba", sentences)
        print(f"dba takes {ours / plain:.2f} times as long as plain (target: at most 1.5)")
    if peer_sentences:
        if peer_sentences != sentences:
            ours = measure("dba", peer_sentences)
        theirs = measure(PEER, peer_sentences)
        print(f"dba is {theirs / ours:.1f} times as fast as {PEER} (target: at least 10)")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sentences", type=int, default=414, help="for plain against dba")
    parser.add_argument("--peer-sentences", type=int, default=100, help="for dba against the peer")
    parser.add_argument("--threads", type=int, default=torch.get_num_threads())
    parser.add_argument("--as-peer", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    torch.set_num_threads(options.threads)
    if options.as_peer:
        serve_as_peer()
    else:
        compare(options.sentences, options.peer_sentences)
