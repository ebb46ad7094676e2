"""The options by which a command chooses its model."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from .choice import BASE_URL, BUDGET, MODEL, RETRIES, SECONDS, Choice


def model_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options of a `Choice`, which it receives as `choice`."""

    @wraps(command)
    def chosen(*arguments: Any, **options: Any) -> None:
        choice = Choice(*(options.pop(name) for name in Choice._fields))
        command(*arguments, choice=choice, **options)

    def limit(*names: str, kind: Any, default: float, about: str) -> Callable[[Any], Any]:
        return click.option(*names, type=kind, default=default, show_default=True, help=about)

    whole, span = click.IntRange, click.FloatRange(0, 86_400, min_open=True)
    for decorate in (
        limit("--timeout", "seconds", kind=span, default=SECONDS, about="Seconds for a request."),
        limit("--retries", kind=whole(0, 50), default=RETRIES, about="Tries after a refusal."),
        limit("--budget", kind=whole(1), default=BUDGET, about="The most tokens to spend."),
        click.option("--base-url", help=f"An OpenAI-compatible server. Or set {BASE_URL}."),
        click.option("--model", help=f"PROVIDER:NAME, or a name at --base-url. Or set {MODEL}."),
    ):
        chosen = decorate(chosen)
    return chosen
