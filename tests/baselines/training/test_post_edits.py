from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.baselines import toy
from tests.baselines.training.test_imitation import EDITOR, SENTENCES
from yakugo.messages import InputError
from yakugo.tables import to_csv
from yakugo_baselines.model import folder
from yakugo_baselines.model.canvas import Mark, Writer
from yakugo_baselines.training.corpus import Corpus
from yakugo_baselines.training.edit_path import Edit
from yakugo_baselines.training.imitation import Imitation
from yakugo_baselines.training.job import Job
from yakugo_baselines.training.pairs import Pairs
from yakugo_baselines.training.post_edits import Mended, editors_path, new_words
from yakugo_baselines.training.presets import PRESETS
from yakugo_baselines.training.trainer import Budget


@given(
    SENTENCES, SENTENCES, st.sampled_from([toy.LANGUAGES, toy.LANGUAGES[::-1]]), st.integers(0, 99)
)
def test_the_lessons_lead_from_the_draft_to_its_post_edit(draft, edited, languages, seed):
    mended = Mended("寺", draft, edited)
    if not new_words(mended, languages[1]):
        return
    pairs = Pairs(Corpus([("a", "b")], languages), None, both_ways=False)
    example = Imitation(EDITOR, pairs, PRESETS["tiny"]).example(0, mended, Random(seed))
    lessons, decode = example.lessons, EDITOR.vocabulary.decode
    assert decode(cell.piece for cell in example.canvas) == draft
    filled = (fill or cell.piece for cell, fill in zip(lessons.to_fill, lessons.fills, strict=True))
    assert decode(filled) == edited
    pruning = zip(lessons.to_prune, lessons.deletions, strict=True)
    assert all(cell.mark is Mark.text for cell, goes in pruning if goes)
    assert len(example.homes) == len(example.term_ends) > 0


def test_what_a_term_replaces_comes_after_it():
    writer = Writer(EDITOR.vocabulary, "en")
    lost, path = editors_path("the monk left", [" the", " temple", " left"], writer)
    assert lost == [1]
    assert list(dict.fromkeys(edit for edit, _ in path)) == [Edit.keep, Edit.put_in, Edit.delete]


def test_post_edits_alone_train_an_editor(options, tmp_path):
    folder.save(toy.untrained(), options.out)
    keys = ("annotator", "system", "segment", "source", "text", "edited")
    rows = [("a", "A", n, ja, "Nothing.", en) for n, (ja, en) in enumerate(toy.sentence_pairs(20))]
    (file := tmp_path / "edits.csv").write_text(
        to_csv(keys, (dict(zip(keys, row, strict=True)) for row in rows)), "utf-8"
    )
    options = replace(options, corpus=(), editor=True, both_ways=True, post_edits=[file])
    job = Job(options)
    list(job.run(Budget(3600, steps=1)))
    held_out = {source for dev in job.validation.sets for source in dev.sources}
    assert job.post_edits and not held_out & {each.source for each in job.post_edits}
    assert "`edits.csv`" in (job.folder / "README.md").read_text("utf-8")

    file.write_text(file.read_text("utf-8").replace("Nothing.", "Other."), "utf-8")
    with pytest.raises(InputError, match="began with another --post-edits"):
        Job(options)
