"""The names that release 1.0 pickled into OpenSpiel's serialised states.

Their modules no longer exist, so this module takes their place. The pickle only has to load. We
then rebuild the game from its list of actions, and ignore what the pickle held.
"""

import sys

from badam_satti import CardPoints, PlacePoints, Pot, WinnerCollects  # noqa: F401


class _Unused:
    def __init__(self, *_: object) -> None: ...


layout_of = Roster = Setup = _Unused


def stand_in() -> None:
    for name in "layout", "roster", "schemes":
        sys.modules.setdefault(f"badam_satti._model.{name}", sys.modules[__name__])
