import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import product

from django.urls import reverse

from yakugo.formats.files import File
from yakugo.messages import InputError, Progress
from yakugo_baselines.answers import Answer
from yakugo_baselines.catalog import is_server
from yakugo_baselines.prompts import DEFAULT_PROMPT
from yakugo_baselines.systems import SYSTEMS
from yakugo_baselines.translator import Translation, Translator
from yakugo_platform.baselines.listing import key_of, models_for
from yakugo_platform.baselines.models import BaselineRun, ServerAnswer
from yakugo_platform.jobs.kinds import Subject, job
from yakugo_platform.jobs.models import Queue
from yakugo_platform.submissions.entering import enter, read_upload
from yakugo_platform.tasks.changes import changing
from yakugo_platform.tasks.texts import as_file, given_terms, texts_of


def _describe(run_ids: Collection[int]) -> Iterator[Subject]:
    for run in BaselineRun.objects.filter(pk__in=run_ids).select_related("test_set__track__task"):
        task = run.test_set.track.task
        yield Subject(run.pk, run.name, reverse("baselines:index", args=[task.slug]), task)


@job("baseline", Queue.GPU, describe=_describe)
def run_baseline(run_id: int, progress: Progress) -> None:
    """Translate a test set, and enter the output as any upload is, in place of the run's last."""
    stored = BaselineRun.objects.filter(pk=run_id)
    if not (run := stored.select_related("test_set__track__task").first()):
        return

    def report(done: int, total: int) -> None:
        if not stored.exists():
            raise InputError("This baseline's data has been deleted.")
        progress(done, total)

    inputs = run.present_inputs()
    prompt = (run.prompt or DEFAULT_PROMPT) if SYSTEMS[run.system].reads == "prompt" else None
    result = _translate(run, prompt, report)
    file = File(f"{run.system}.txt", as_file(result.outputs).encode())
    output = read_upload(run.test_set, file)
    output.warnings.extend(result.warnings)
    facts = {
        "system": run.system,
        "models": run.model_names,
        "beam": run.beam,
        "prefix": run.prefix,
        "prompt": prompt,
        "tokens": result.tokens,
        "fits_badly": result.fits_badly,
        "device": result.device,
        "sentences_per_second": result.sentences_per_second,
    }
    with changing(run.test_set.track.task):
        report(1, 1)  # Raises if the run was cancelled, or taken over, during its last batch.
        if last := stored.get().submission:
            last.delete()
        entry = enter(
            run.test_set, file, output, run.name, baseline=facts, uploaded_by=run.requested_by
        )
        stored.update(submission=entry, inputs=inputs)


def _translate(run: BaselineRun, prompt: str | None, progress: Progress) -> Translation:
    track, texts = run.test_set.track, texts_of(run.test_set)
    terms, models = given_terms(run.test_set), models_for(track)
    for name in set(run.model_names).difference(models):
        raise InputError("The model {model} is not in this worker's YAKUGO_MODELS.", model=name)
    sources = [models[name].source for name in run.model_names]
    if any(map(is_server, sources)) and not run.may_leave_site:
        raise InputError("Confirm that the sources and terms may be sent to the model's server.")
    key, answers = key_of(run.model_names[0]), _StoredAnswers(run)
    with _by_name(dict(zip(sources, run.model_names, strict=True))):
        translator = Translator(
            track.pair, sources, prefix=run.prefix or None, key=key, answers=answers
        )
    return translator.translate(
        texts.sources,
        terms.lists,
        run.system,
        pairs=terms.pairs,
        documents=texts.documents,
        prompt=prompt,
        beam=run.beam,
        rule=track.rule,
        progress=progress,
    )


@contextmanager
def _by_name(names: dict[str, str]) -> Iterator[None]:
    """A refusal calls each model what the organiser calls it, and not by its path."""
    try:
        yield
    except InputError as refusal:
        values = refusal.message.values
        for (field, value), (source, name) in product(list(values.items()), names.items()):
            if isinstance(value, str):
                values[field] = str(values[field]).replace(source, name)
        raise


class _StoredAnswers:
    def __init__(self, run: BaselineRun) -> None:
        self._run = run
        self._known = dict(run.answers.values_list("digest", "answer"))

    def get(self, digest: str) -> Answer | None:
        return Answer(*json.loads(self._known[digest])) if digest in self._known else None

    def __setitem__(self, digest: str, answer: Answer) -> None:
        self._known[digest] = json.dumps(answer)
        if BaselineRun.objects.filter(pk=self._run.pk).exists():
            row = ServerAnswer(run=self._run, digest=digest, answer=self._known[digest])
            ServerAnswer.objects.bulk_create([row], ignore_conflicts=True)
