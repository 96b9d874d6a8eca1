from yakugo.formats.files import File
from yakugo.messages import InputError, Progress
from yakugo_baselines.systems import require_torch
from yakugo_platform.baselines.listing import listed_models
from yakugo_platform.baselines.models import BaselineRun
from yakugo_platform.jobs.kinds import job
from yakugo_platform.jobs.models import Queue
from yakugo_platform.refusals import NAME_LENGTH
from yakugo_platform.submissions.entering import enter, read_upload
from yakugo_platform.tasks.changes import changing
from yakugo_platform.tasks.texts import as_file, texts_of


@job("baseline", Queue.GPU)
def run_baseline(run_id: int, progress: Progress) -> None:
    """Translate a test set, and enter the output as any upload is entered."""
    unfinished = BaselineRun.objects.filter(pk=run_id, submission=None)
    if not (run := unfinished.first()):
        return
    require_torch()
    from yakugo_baselines.translator import Translator

    track, texts = run.test_set.track, texts_of(run.test_set)
    pair = track.pair
    result = Translator(pair, _sources(run), prefix=run.prefix or None).translate(
        texts.sources,
        texts.terms,
        run.system,
        pairs=texts.term_pairs,
        beam=run.beam,
        rule=track.rule,
        progress=progress,
    )
    file = File(f"{run.system}.txt", as_file(result.outputs).encode())
    output = read_upload(run.test_set, file)
    output.warnings.extend(result.warnings)
    facts = {
        "system": run.system,
        "models": run.model_names,
        "beam": run.beam,
        "prefix": run.prefix,
        "device": result.device,
        "sentences_per_second": result.sentences_per_second,
    }
    with changing(track.task):
        # Raises if the run was cancelled, or taken over, during its last batch.
        progress(len(texts.sources), len(texts.sources))
        name = run.name[:NAME_LENGTH]
        entry = enter(
            run.test_set, file, output, name, baseline=facts, uploaded_by=run.requested_by
        )
        unfinished.update(submission=entry)


def _sources(run: BaselineRun) -> list[str]:
    listed = listed_models()
    for name in set(run.model_names).difference(listed):
        raise InputError("The model {model} is not in this worker's YAKUGO_MODELS.", model=name)
    return [listed[name] for name in run.model_names]
