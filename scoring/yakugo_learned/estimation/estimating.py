"""`yakugo_learned.estimate`: from files or lines to estimates."""

from os import PathLike

from yakugo.formats import given
from yakugo.formats.files import FilePath
from yakugo.messages import InputError, Progress
from yakugo_learned.estimation.head import Head
from yakugo_learned.estimation.results import Estimates
from yakugo_learned.estimation.texts import read_texts


def estimate(
    output: FilePath | given.Lines,
    source: FilePath | given.Lines,
    pair: str,
    *,
    model: FilePath | None = None,
    tokenize: str | None = None,
    device: str | None = None,
    encoding: str = "utf-8",
    source_encoding: str = "utf-8",
    progress: Progress | None = None,
) -> Estimates:
    """Estimate each sentence of one output. A string is a path; a list of strings is lines.

    `model` is a folder that training wrote. `tokenize` names the tokeniser that splits the words.
    """
    named = [output] if isinstance(output, str | PathLike) else {"output": output}
    texts = read_texts(named, source, pair, None, encoding, source_encoding)
    if len(texts.outputs) > 1:
        raise InputError(
            "It holds the outputs of {count} systems. Give one at a time.", count=len(texts.outputs)
        )
    [(lines, warnings)] = texts.outputs.values()
    head = Head.load(model)
    from yakugo_learned.estimation.estimator import Estimator  # It takes seconds: refuse first.

    found = Estimator(head, device).estimate(
        texts.sources, lines, pair, progress, tokenize=tokenize
    )
    return Estimates(found, head.signature, warnings)
