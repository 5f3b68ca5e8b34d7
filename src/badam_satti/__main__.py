"""The `badam-satti` command, and `python -m badam_satti`."""

import sys


def main() -> int:
    try:
        from badam_satti._cli.main import main as run  # noqa: PLC0415

        return run()
    except KeyboardInterrupt:
        # Python now tidies up and ends by the signal, so that a shell's loop stops too.
        sys.excepthook = lambda *_: None
        raise


if __name__ == "__main__":
    sys.exit(main())
