import os

import pytest


@pytest.fixture(autouse=True)
def no_model_of_the_user(monkeypatch):
    """No test may reach a real provider through the environment."""
    for name in list(os.environ):
        if name.startswith(("OPENAI_", "ANTHROPIC_", "ONTOC_MODEL", "ONTOC_BASE", "ONTOC_API")):
            monkeypatch.delenv(name)
