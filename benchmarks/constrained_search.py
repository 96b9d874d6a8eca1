"""Time our search, which meets every term, against peers that ignore the terms.

    python -m benchmarks.constrained_search [--threads 2] [--tuned DIR] [PART...]

On iate414, on the CPU, with beam 5. The parts are `ctranslate2` (t5-small in int8), `exact` (the
same in float32), `forced` (transformers 4.56.2's `force_words_ids`) and `language-model` (SmolLM2
against transformers' own beam search). Peers are installed apart, under ~/.cache/yakugo.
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
from tempfile import TemporaryDirectory

import torch

MODEL, PREFIX, BEAM = "google-t5/t5-small", "translate English to German: ", 5
LANGUAGE_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
PEERS = {"ctranslate2": "ctranslate2==4.9.5", "forced": "transformers==4.56.2"}
SENTENCES = {"ctranslate2": 414, "exact": 414, "forced": 50, "language-model": 32}

Timed = tuple[list[str], float]


def timed(translate: Callable[[], list[str]], threads: int | None = None) -> Timed:
    """One thread is timed by its CPU time, so that other work on the machine does not count."""
    clock = time.process_time if (threads or torch.get_num_threads()) == 1 else time.perf_counter
    started = clock()
    return translate(), clock() - started


def ctranslate2(sources: list[str], terms: list[list[str]]) -> Timed:
    """A batch for each thread, as its manual advises for throughput."""
    import ctranslate2
    from transformers import AutoTokenizer

    tokenizer, threads = AutoTokenizer.from_pretrained(MODEL), torch.get_num_threads()
    torch.set_num_threads(1)  # It shares torch's OpenMP, whose threads would halve its speed.
    with TemporaryDirectory() as folder:
        ctranslate2.converters.TransformersConverter(MODEL).convert(folder, force=True)
        translator = ctranslate2.Translator(
            folder, compute_type="int8", inter_threads=threads, intra_threads=1
        )

    def translate(texts: list[str]) -> list[str]:
        tokens = [tokenizer.convert_ids_to_tokens(tokenizer.encode(PREFIX + one)) for one in texts]
        results = translator.translate_batch(tokens, beam_size=BEAM, max_batch_size=32)
        return [tokenizer.convert_tokens_to_string(one.hypotheses[0]) for one in results]

    translate(["Hello."])
    return timed(lambda: translate(sources), threads)


def forced(sources: list[str], terms: list[list[str]]) -> Timed:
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
    return timed(lambda: list(map(translate, sources, terms)))


def generate(sources: list[str], terms: list[list[str]]) -> Timed:
    """With our prompt and length limit, in batches of like length, ending at a line break."""
    from transformers import AutoModelForCausalLM, AutoTokenizer

    from yakugo_baselines.prompts import DEFAULT_PROMPT, ask
    from yakugo_baselines.sentences import Sentence

    tokenizer = AutoTokenizer.from_pretrained(LANGUAGE_MODEL, padding_side="left")
    model = AutoModelForCausalLM.from_pretrained(LANGUAGE_MODEL, dtype=torch.float32)
    ends = [tokenizer.eos_token_id, *tokenizer.encode("\n")]

    def prompt(line: int) -> str:
        chat = ask(Sentence(sources[line], terms[line]), DEFAULT_PROMPT, ("en", "de")).chat
        text = tokenizer.apply_chat_template(chat, tokenize=False, add_generation_prompt=True)
        return f"{text}German:"

    def translate() -> list[str]:
        lengths, outputs = list(map(len, tokenizer(sources).input_ids)), {}
        order = sorted(range(len(sources)), key=lengths.__getitem__)
        for lines in (order[start : start + 8] for start in range(0, len(order), 8)):
            batch = tokenizer(list(map(prompt, lines)), padding=True, return_tensors="pt")
            limit = 3 * lengths[lines[-1]] + 10
            tokens = model.generate(
                **batch, num_beams=BEAM, max_new_tokens=limit, eos_token_id=ends
            )[:, batch.input_ids.size(1) :]
            outputs |= zip(
                lines, tokenizer.batch_decode(tokens, skip_special_tokens=True), strict=True
            )
        return [outputs[line].strip() for line in range(len(sources))]

    return timed(translate)


def apart(peer: str, sources: list[str], terms: list[list[str]]) -> Timed:
    """In a process of its own, on this environment's torch."""
    folder = Path.home() / ".cache" / "yakugo" / f"{PEERS[peer]}-{sys.implementation.cache_tag}"
    if not folder.is_dir():
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--target", folder]
        subprocess.run([*install, PEERS[peer]], check=True)
    path = os.pathsep.join([str(folder), *sys.path])
    settings = {"PYTHONPATH": path, "TRANSFORMERS_VERBOSITY": "error", "OMP_NUM_THREADS": "1"}
    finished = subprocess.run(
        [
            sys.executable,
            "-m",
            __spec__.name,
            f"--as={peer}",
            f"--threads={torch.get_num_threads()}",
        ],
        input=json.dumps([sources, terms]),
        env=os.environ | settings,
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    return json.loads(finished.stdout)


class Sample:
    """The same seeded sentences for every system."""

    def __init__(self, count: int) -> None:
        from benchmarks.common import data_folder
        from yakugo.formats.given import read_test_set
        from yakugo.terms import TermRule

        folder, self.rule = data_folder() / "iate414" / "en-de", TermRule("de")
        data = read_test_set(
            self.rule,
            source=folder / "source.txt",
            references=folder / "reference.txt",
            terms=folder / "terms.dic",
        )
        lines = random.Random(0).sample(range(len(data.terms)), len(data.terms))[:count]
        self.sources, self.terms, self.references = (
            [column[line] for line in lines]
            for column in (data.sources, data.terms, data.references[0])
        )

    def ours(self, system: str, model: str = MODEL, exact: bool = False) -> float:
        from yakugo_baselines import Translator

        translator = Translator("en-de", [model], device="cpu", exact=exact)
        translator.translate(["Hello."], [["Hallo"]], system)
        run = timed(lambda: translator.translate(self.sources, self.terms, system).outputs)
        return self.report(f"{system}{' --exact' * exact}", run)

    def report(self, name: str, run: Timed) -> float:
        from sacrebleu import corpus_bleu

        outputs, seconds = run
        missed = sum(map(len, map(self.rule.missing, self.terms, outputs)))
        met = 100 - 100 * missed / sum(map(len, self.terms))
        bleu, count = corpus_bleu(outputs, [self.references]).score, len(outputs)
        print(f"{name:24}{count:10}{met:11.1f}{bleu:7.2f}{count / seconds:13.2f}", flush=True)
        return seconds


def compare(part: str, sample: Sample) -> None:
    if part == "exact":
        sample.ours("plain", exact=True)
        sample.ours("dba", exact=True)
        return
    if part == "language-model":
        ours, target = sample.ours("prompt+dba", LANGUAGE_MODEL), 2
        theirs = sample.report("transformers' generate", generate(sample.sources, sample.terms))
    else:
        ours, target = sample.ours("dba"), 10 if part == "forced" else 1
        theirs = sample.report(PEERS[part], apart(part, sample.sources, sample.terms))
    print(f"Ours is {theirs / ours:.2f} times as fast (target: at least {target})\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(SENTENCES)}; by default all")
    parser.add_argument("--sentences", type=int, help="fewer than each part's own number")
    parser.add_argument("--tuned", help="score this folder from `yakugo train --from` instead")
    parser.add_argument("--threads", type=int, default=torch.get_num_threads())
    parser.add_argument("--as", dest="peer", help=argparse.SUPPRESS)
    options = parser.parse_args()
    torch.set_num_threads(options.threads)
    if options.peer:
        peer = {"ctranslate2": ctranslate2, "forced": forced}[options.peer]
        print(json.dumps(peer(*json.load(sys.stdin))))
        return
    print(f"{'System':24} Sentences  Terms met   BLEU  Sentences/s")
    if options.tuned:
        for system in ("leca", "leca+dba"):
            Sample(options.sentences or 414).ours(system, options.tuned)
        return
    for part in options.parts or SENTENCES:
        compare(part, Sample(options.sentences or SENTENCES[part]))


if __name__ == "__main__":
    main()
