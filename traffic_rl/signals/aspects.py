"""SUMO's signal aspects. A state is a string with one aspect per link."""

PROTECTED = "GO"
"""A dark signal (O) gives right of way, as a green does."""
PERMISSIVE = "go"
GREEN = PROTECTED + PERMISSIVE
YELLOW = "yY"
RED_AMBER = "u"
RED = "r" + RED_AMBER

STOP_PRIORITY = 0
PERMISSIVE_PRIORITY = 1
PROTECTED_PRIORITY = 2

_TRANSITION_ASPECTS_TO_RED = str.maketrans(YELLOW + RED_AMBER, "rrr")


def get_priority(aspect: str) -> int:
    """Return the priority of `aspect`. Every aspect but a green has `STOP_PRIORITY`, right turn on red (s) included."""
    if aspect in PROTECTED:
        return PROTECTED_PRIORITY
    return PERMISSIVE_PRIORITY if aspect in PERMISSIVE else STOP_PRIORITY


def get_priorities(state: str) -> list[int]:
    """Return the priority of each link in `state`."""
    return [get_priority(aspect) for aspect in state]


def get_green_links(state: str) -> frozenset[int]:
    """Return the indices of the links that are green in `state`."""
    return frozenset(link for link, aspect in enumerate(state) if aspect in GREEN)


def clear_transition_aspects(state: str) -> str:
    """Return `state` with every yellow and red-amber replaced by red."""
    return state.translate(_TRANSITION_ASPECTS_TO_RED)


def is_steady_state(state: str) -> bool:
    """Return whether `state` has neither a yellow nor a red-amber."""
    return state == clear_transition_aspects(state)


def set_aspect(state: str, links: list[int], aspect: str) -> str:
    """Return `state` with `aspect` on each of `links`."""
    return "".join(aspect if link in links else old_aspect for link, old_aspect in enumerate(state))


def get_intermediate_state(before: str, after: str) -> str:
    """Return the state in which every green that ends from `before` to `after` has ended, and none has started."""
    return "".join(map(_get_intermediate_aspect, before, after, strict=True))


def _get_intermediate_aspect(before: str, after: str) -> str:
    if before in YELLOW:
        return before if after in YELLOW else "r"
    if before in GREEN:
        return min(before, after, key=get_priority) if after in GREEN + YELLOW else "r"
    return before if after == before or (before == RED_AMBER and after in GREEN) else "r"
