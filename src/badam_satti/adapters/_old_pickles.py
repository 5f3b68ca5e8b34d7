"""The names that release 1.0 pickled into OpenSpiel's serialised states.

Their modules no longer exist, so this one answers for them. The pickle only has to load: the game
is then rebuilt from the list of actions, and what the pickle held is dropped.
"""

import sys

from badam_satti import CardPoints, PlacePoints, Pot, WinnerCollects  # noqa: F401


class _Unused:
    def __init__(self, *_: object) -> None: ...


layout_of = Roster = Setup = _Unused


def stand_in() -> None:
    for name in "layout", "roster", "schemes":
        sys.modules.setdefault(f"badam_satti._model.{name}", sys.modules[__name__])
