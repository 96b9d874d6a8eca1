"""The formats of sentences. Each module has `recognises(text)` and `parse(text, wanted)`."""

FORMATS = [
    "yakugo.formats.layouts.wmt_sgml",
    "yakugo.formats.layouts.wmt_xml",
    "yakugo.formats.layouts.wmt26_terminology",
    "yakugo.formats.layouts.wmt25_general",
    "yakugo.formats.layouts.wmt25_terminology",
    "yakugo.formats.layouts.refused",
    "yakugo.formats.layouts.aspec",
    "yakugo.formats.layouts.tab_separated",
]
"""The first that recognises a file reads it. A file that none recognises is plain text."""
