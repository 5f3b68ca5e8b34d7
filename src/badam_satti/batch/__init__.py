"""Thousands of games at once, compiled with Numba. It needs the `batch` extra."""

from badam_satti._extras import needs_extra

with needs_extra("batch"):
    from badam_satti.batch._games import Games

__all__ = ["Games"]
