"""What typing in the page's box fixes in a draft. It never frees anything."""

from dataclasses import replace

from yakugo_baselines.revising import Draft


def edited(draft: Draft, text: str) -> Draft:
    """What is written at the start, or straight after the prefix, gets nothing put before it."""
    new = draft.edit(text)
    for start, end in new.picks:
        if not (new.text[new.typed : start].strip() or draft.text.startswith(new.text[:end])):
            # A space after it shows that its last word is finished.
            end += new.text[end : end + 1] == " "
            new = up_to_caret(new, new.text[: max(end, new.typed)])
    return new


def up_to_caret(draft: Draft, prefix: str) -> Draft:
    """The draft to complete. What had been typed after the caret becomes a pick."""
    new = draft.type(prefix)
    # The prefix keeps the picks within it. As a pick, a half-typed word could not go on.
    new = replace(new, picks=tuple(pick for pick in new.picks if pick[1] > new.typed))
    has_rest = new.typed < draft.typed and new.text == draft.text
    return new.pin(new.typed, draft.typed) if has_rest else new
