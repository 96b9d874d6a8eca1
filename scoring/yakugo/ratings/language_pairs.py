"""Which language pair of some ratings files to read. Pairs are never merged."""

from itertools import combinations

from yakugo.languages import language_fit, language_pair
from yakugo.languages.matching import IMPLIED
from yakugo.messages import InputError, Message
from yakugo.ratings.labels import Labels


def chosen_pair(
    columns: list[Labels], wanted: str | None, warnings: list[Message]
) -> tuple[str | None, list[str]]:
    """The pair, and the names in `columns` of the rows to keep."""
    names = {name for column in columns for name in column.present()}
    found = sorted(names - {""})
    pair = "-".join(language_pair(wanted)) if wanted else next(iter(found), None)
    if pair is None or not found:
        return pair, [""]
    kept = found
    if wanted:
        fits = {name: _fit(name, pair) for name in found}
        least = max(1, min(IMPLIED, max(fits.values())))
        kept = [name for name in found if fits[name] >= least]
    if any(_fit(*two) < IMPLIED for two in combinations(kept, 2)):
        raise InputError(
            "The ratings are of several language pairs, which are never merged. "
            "Choose one of these pairs: {pairs}.",
            pairs=", ".join(kept),
        )
    if not kept and "" not in names:
        raise InputError(
            "There are no ratings for {pair}, only for {pairs}.", pair=pair, pairs=", ".join(found)
        )
    if not wanted and "" in names:
        raise InputError(
            "Some ratings are for {pair}, and others name no language pair. "
            "If those are for {pair} too, choose that pair.",
            pair=pair,
        )
    if others := sum(int((~column.among([*kept, ""])).sum()) for column in columns):
        warnings.append(
            Message(
                "Rows dropped for being of another pair than {pair}: {count}.",
                pair=pair,
                count=others,
            )
        )
    return pair, [*kept, ""]


def _fit(name: str, pair: str) -> int:
    """From `IMPLIED` up they are the same pair, as en-zh and en-zh-CN are."""
    return min(map(language_fit, language_pair(name), language_pair(pair)))
