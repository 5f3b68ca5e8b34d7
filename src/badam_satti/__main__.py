"""The `badam-satti` command, and `python -m badam_satti`."""

import sys


def main() -> int:
    try:
        from badam_satti._cli.main import main as run  # noqa: PLC0415

        return run()
    except KeyboardInterrupt:  # while the command line was loading
        return 130


if __name__ == "__main__":
    sys.exit(main())
