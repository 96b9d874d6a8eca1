def with_none_for_missing(references):
    """sacreBLEU takes only None for a missing reference, and needs one for every sentence."""
    present = [any(map(str.strip, lines)) for lines in zip(*references, strict=True)]
    return [
        [
            None if other and not line.strip() else line
            for line, other in zip(lines, present, strict=True)
        ]
        for lines in references
    ]
