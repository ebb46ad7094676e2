"""Which model to consult, and within what limits. This imports no part of the `agent` extra."""

import os
from typing import Any, NamedTuple, Protocol

from ..errors import require
from ..lazy import unfollowed

MODEL, BASE_URL, API_KEY = "ONTOC_MODEL", "ONTOC_BASE_URL", "ONTOC_API_KEY"
BUDGET, RETRIES, SECONDS = 1_000_000, 4, 300.0
PART_SIZE = 8_000
"""The characters of a document that a model reads at a time."""


class LanguageModel(Protocol):
    """What tells a model of pydantic-ai from any other object."""

    @property
    def model_name(self) -> str: ...

    async def request(self, messages: Any, settings: Any, parameters: Any, /) -> object: ...


class Choice(NamedTuple):
    model: str | LanguageModel | None = None
    """`provider:name`, a name at `base_url`, or a pydantic-ai model. Else `ONTOC_MODEL` says."""
    base_url: str | None = None
    """An OpenAI-compatible server. Its key, if it wants one, is in `ONTOC_API_KEY`."""
    budget: int = BUDGET
    """The tokens that a run may spend, sent and received."""
    retries: int = RETRIES
    """How often the model may try again after a refusal."""
    seconds: float = SECONDS
    """How long one request may take."""

    @property
    def is_named(self) -> bool:
        return bool(self.model or os.environ.get(MODEL))

    def consultant(self) -> Any:
        """A `Consultant`. It raises `InputError` if the extra, the model or its key is missing."""
        require("pydantic_ai", "agent")
        return unfollowed("agents.consultant").Consultant(self)
