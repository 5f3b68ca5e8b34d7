"""Tells PyInstaller where our hook is. An entry point in pyproject.toml leads it here."""


def hook_dirs() -> list[str]:
    return list(__path__)
