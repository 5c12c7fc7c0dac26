"""Joining what was kept of a session with what its transcript holds now, losing nothing."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice

from openloops.core.kept.message import KeptMessage

# A conversation may not fit in memory, so it is given as a function that reads it from the start.
Messages = Callable[[], Iterator[KeptMessage]]


def merged(kept: Messages, read: Messages) -> Iterator[KeptMessage]:
    """Every message of either, once, in order. Of a message that both have, `read`'s is given."""
    old_ones, new_ones = kept(), read()
    old, new = next(old_ones, None), next(new_ones, None)
    shared = 0
    while old and new and _name(old) == _name(new):
        yield new
        old, new = next(old_ones, None), next(new_ones, None)
        shared += 1

    if old and new:
        # They have parted, which is rare. Only now is it worth knowing what each has still to come.
        old_to_come = Counter(map(_name, islice(kept(), shared, None)))
        new_to_come = Counter(map(_name, islice(read(), shared, None)))
    while old and new:
        old_comes_again, new_was_kept = new_to_come[_name(old)] > 0, old_to_come[_name(new)] > 0
        if _name(old) == _name(new):
            takes_old = takes_new = True
        elif old_comes_again or new_was_kept:
            takes_old, takes_new = new_was_kept, not new_was_kept
        else:
            takes_old = not new.at or old.at <= new.at
            takes_new = not takes_old or _is_reworded(old, new)
        yield new if takes_new else old
        if takes_old:
            old_to_come[_name(old)] -= 1
            old = next(old_ones, None)
        if takes_new:
            new_to_come[_name(new)] -= 1
            new = next(new_ones, None)

    for first, rest in ((old, old_ones), (new, new_ones)):
        if first:
            yield first
            yield from rest


def _name(message: KeptMessage) -> int:
    return hash((message.role, message.at, message.text))


def _is_reworded(old: KeptMessage, new: KeptMessage) -> bool:
    """Whether they are one message, which a later release reads or scrubs in another way."""
    return bool(old.at) and (old.role, old.at) == (new.role, new.at)
