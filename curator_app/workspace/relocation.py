"""Finding a range again in another version of the same paper."""

_CONTEXTS = (60, 30, 12, 0)  # Characters kept on each side, from the surest match to the loosest.


def relocate(start: int, end: int, old: str, new: str) -> tuple[int, int] | None:
    """The one place in ``new`` that ``old[start:end]`` can be; None if there is none, or it is in doubt."""
    line_start = old.rfind("\n", 0, start) + 1
    line_end = (old + "\n").index("\n", end)
    for context in _CONTEXTS:
        left, right = max(line_start, start - context), min(line_end, end + context)
        if new.count(old[left:right]) == 1:
            found = new.index(old[left:right]) + start - left
            return found, found + end - start
    return None


def confirm(passage: str, start: int, end: int, text: str) -> tuple[int, int] | None:
    """The range, if it holds the passage, white space aside; else the passage's only place; else None."""
    if end <= len(text) and text[start:end].split() == passage.split():
        return start, end
    return relocate(0, len(passage), passage, text)
