"""`extract` and `ask` for Python. The `agent` extra is imported when one is called."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, cast

from ..lazy import unfollowed
from .choice import PART_SIZE, Choice
from .reports import Answer, Report

if TYPE_CHECKING:
    from ..graph import Graph, Place


def extract(
    graph: "Graph",
    *documents: "Place",
    choice: Choice | None = None,
    classes: Sequence[str] = (),
    again: bool = False,
    part_size: int = PART_SIZE,
) -> Report:
    """Add the facts that a model finds in documents, as far as they pass the checks."""
    consultant = (choice or Choice()).consultant()
    extraction = unfollowed("agents.extraction").Extraction(
        graph, consultant, classes=classes, again=again, part_size=part_size
    )
    return cast("Report", extraction.run(map(Path, documents)))


def ask(
    graph: "Graph", question: str, *, choice: Choice | None = None, outside: "Place | None" = None
) -> Answer:
    """Have a model answer with citations. `outside` is a catalogue of outside tools."""
    consultant = (choice or Choice()).consultant()
    answer = unfollowed("agents.asking").ask(graph, question, consultant, outside=outside)
    return cast("Answer", answer)
