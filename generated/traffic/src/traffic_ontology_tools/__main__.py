"""The command line."""

from ._runtime.cli import main

main()
