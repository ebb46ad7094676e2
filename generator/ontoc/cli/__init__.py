"""The `ontoc` command. Each subcommand imports what it needs when it runs."""

import click

from .. import __version__
from ..runtime.commands import Commands
from .building import adopt, build, docs, explain, fetch, pack
from .drafting import draft
from .releasing import diff, release


@click.group(
    cls=Commands, commands=[adopt, build, diff, docs, draft, explain, fetch, pack, release]
)
@click.version_option(__version__, message="ontoc %(version)s")
def main() -> None:
    """Compile ontologies into typed Python packages.

    A SOURCE is an ontology's file, an archive, or a folder with an ontoc.toml: by default this one.
    """
