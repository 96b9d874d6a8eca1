from random import Random

from hypothesis import given
from hypothesis import strategies as st

from tests.baselines import toy
from yakugo_baselines.model.canvas import EMPTY_SLOT, Mark
from yakugo_baselines.model.editor import MOST_SLOTS
from yakugo_baselines.training.corpus import Corpus
from yakugo_baselines.training.imitation import Imitation
from yakugo_baselines.training.pairs import Pairs
from yakugo_baselines.training.presets import PRESETS

EDITOR = toy.untrained("editor")
SENTENCES = st.lists(
    st.sampled_from(
        ["monk", " temple", " Uji", "寺", "平等院", "を", "ヶ", " ", "(", ",", "-", "▁"]
    ),
    min_size=1,
    max_size=12,
).map(lambda parts: "".join(parts).strip() or "寺")


@given(SENTENCES, SENTENCES, st.integers(0, 1), st.integers(0, 999))
def test_the_lessons_lead_back_to_the_reference_and_spare_the_terms(ja, en, index, seed):
    pairs = Pairs(Corpus([(ja, en)], toy.LANGUAGES), None, both_ways=True)
    example = Imitation(EDITOR, pairs, PRESETS["tiny"]).draw(index, Random(seed))
    if example is None:
        return
    lessons = example.lessons
    pruning = list(zip(lessons.to_prune, lessons.deletions, strict=True))
    assert all(cell.mark is Mark.text for cell, goes in pruning if goes)
    assert [cell for cell, goes in pruning if not goes] == lessons.to_open
    assert [cell for cell in lessons.to_fill if cell != EMPTY_SLOT] == lessons.to_open
    if max(lessons.slot_counts) < MOST_SLOTS:
        assert sum(lessons.slot_counts) == lessons.to_fill.count(EMPTY_SLOT)
    filled = (fill or cell.piece for cell, fill in zip(lessons.to_fill, lessons.fills, strict=True))
    assert EDITOR.vocabulary.decode(filled) == pairs[index].reference
    assert len(example.homes) == len(example.term_ends) > 0
