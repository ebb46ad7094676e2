"""The one way to a language model: its set-up, its budget, and its failures as diagnostics."""

import os
import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any, TypeVar, cast
from urllib.parse import urlsplit

import pydantic_ai
from pydantic_ai import Agent, ModelRetry, Tool, ToolOutput, UsageLimits, exceptions
from pydantic_ai.capabilities import RetryOnModelErrors
from pydantic_ai.messages import ModelMessage, ModelResponse
from pydantic_ai.models import Model, ModelRequestParameters, infer_model
from pydantic_ai.models.wrapper import WrapperModel
from pydantic_ai.settings import ModelSettings
from pydantic_core import to_json

from ..errors import Diagnostic, InputError, refusal, require
from .choice import API_KEY, BASE_URL, MODEL, Choice
from .reports import Cost

T = TypeVar("T")

ATTEMPTS = 5
"""How often a request is sent while it meets a rate limit, a time-out or a server's error."""
FIRST_WAIT, LONGEST_WAIT = 1.0, 120.0
MAX_REQUESTS = 30
"""The requests in one task, apart from those after a refusal."""

_BYTES_A_TOKEN = 4
_SECRET_NAME = re.compile("KEY|TOKEN|SECRET|PASSWORD")


class Stopped(InputError):
    """No further task can succeed: the budget is spent, or the key or the name is wrong."""


class GaveUp(InputError):
    """The model answered, and no answer passed."""


class Objection(Exception):
    """A check raises this to have the model try again. The model reads the message."""


class _Metered(WrapperModel):
    """Stops before the request that would pass the budget, so that no paid answer is lost."""

    def __init__(self, model: Model, budget: int, *, priced: bool) -> None:
        super().__init__(model)
        self.spent = Cost(dollars=Decimal(0) if priced else None)
        self._budget = budget

    async def request(
        self,
        messages: list[ModelMessage],
        model_settings: ModelSettings | None,
        model_request_parameters: ModelRequestParameters,
    ) -> ModelResponse:
        spent, offered = self.spent, model_request_parameters
        tools = (*offered.function_tools, *offered.output_tools)
        sent = _tokens(
            [message.parts for message in messages],
            offered.instruction_parts,
            [(tool.description, tool.parameters_json_schema) for tool in tools],
        )
        if spent.tokens + sent > self._budget:
            cause = f"{spent.tokens:,} of {self._budget:,} tokens are spent"
            cause += f", and the next request needs about {sent:,}"
            raise Stopped(Diagnostic("budget", "", cause, "raise --budget"))
        response = await super().request(messages, model_settings, offered)
        # Some local servers count nothing.
        spent.requests += 1
        spent.input_tokens += response.usage.input_tokens or sent
        spent.output_tokens += response.usage.output_tokens or _tokens(response.parts)
        if spent.dollars is not None:
            try:
                spent.dollars += response.cost().total_price
            except LookupError:
                spent.dollars = None
        return response


def _tokens(*content: object) -> int:
    return len(to_json(content, fallback=str)) // _BYTES_A_TOKEN


class Consultant:
    """A model, and what has been spent on it. Use it from one thread."""

    def __init__(self, choice: Choice) -> None:
        pydantic_ai.BANNER_ENABLED = False
        self.retries = choice.retries
        self._seconds = choice.seconds
        model, priced = _model(choice)
        self._model = _Metered(model, choice.budget, priced=priced)
        self.name = model.model_name
        self.cost = self._model.spent

    def consult(
        self,
        instructions: str,
        prompt: str,
        form: type[T],
        check: Callable[[T], object] = lambda _: None,
        *,
        tools: Sequence[Tool[Any]] = (),
        name: str = "submit",
    ) -> T:
        """An answer of a form, which the model gives by calling the tool `name`.

        `check` may raise `Objection`. This raises `GaveUp` after the last retry, `Stopped`, or
        another `InputError` if the model cannot be reached.
        """
        waiting = RetryOnModelErrors[Any](
            max_attempts=ATTEMPTS, initial_delay=FIRST_WAIT, max_delay=LONGEST_WAIT
        )
        agent: Agent[Any, T] = Agent(
            self._model,
            output_type=ToolOutput(form, name=name),
            instructions=instructions,
            tools=tools,
            retries=self.retries,
            model_settings=ModelSettings(timeout=self._seconds, max_retries=0),
            capabilities=[waiting],
        )

        async def checked(answer: T) -> T:
            try:
                check(answer)
            except Objection as objection:
                raise ModelRetry(str(objection)) from None
            return answer

        agent.output_validator(checked)
        limits = UsageLimits(request_limit=MAX_REQUESTS + self.retries)
        try:
            return agent.run_sync(prompt, usage_limits=limits).output
        except (exceptions.AgentRunError, exceptions.UserError) as error:
            raise self._failure(error) from None

    def _failure(self, error: Exception) -> InputError:
        kind: type[InputError] = InputError
        match error:
            case exceptions.ModelAuthenticationError():
                kind, code, cause = Stopped, "model-key", "the key was refused"
                fix = f"set the provider's key, or {API_KEY} for a server at --base-url"
            case exceptions.ModelNotFoundError():
                kind, code, cause = Stopped, "no-model", "the server has no such model"
                fix = "check --model and --base-url"
            case exceptions.ModelQuotaExceededError():
                kind, code, cause, fix = Stopped, "model-quota", "the quota is used up", ""
            case exceptions.ModelRateLimitError():
                code, cause, fix = "rate-limit", "the rate limit did not lift", "try again later"
            case exceptions.ModelTimeoutError():
                code, cause = "model-timeout", f"no answer came within {self._seconds:g} s"
                fix = "raise --timeout"
            case exceptions.ModelConnectionError():
                kind, code, cause = Stopped, "model-unreachable", "the server cannot be reached"
                fix = "check --base-url and the network"
            case exceptions.ModelContextWindowExceededError():
                code, cause = "model-context", "the request is too long for the model"
                fix = "lower --part-size, or choose a model with a larger context"
            case exceptions.ModelAPIError() | exceptions.UserError():
                code, cause, fix = "model-failed", "the request failed", ""
            case exceptions.UsageLimitExceeded():
                cause = f"the model gave no answer in {MAX_REQUESTS + self.retries} requests"
                return GaveUp(Diagnostic("no-answer", self.name, cause))
            case exceptions.OutputRetriesExceeded() | exceptions.ToolRetriesExceeded():
                cause = "no answer of the model's passed the checks"
                return GaveUp(Diagnostic("no-answer", self.name, cause))
            case _:
                kind, code, cause, fix = GaveUp, "no-answer", "the model gave no usable answer", ""
        return kind(Diagnostic(code, self.name, f"{cause} ({_told(error)})", fix))


def _told(error: Exception) -> str:
    """An error's own words, short and without a key, which some servers repeat."""
    text = str(error)
    for name, value in os.environ.items():
        if len(value) >= 6 and _SECRET_NAME.search(name):
            text = text.replace(value, "***")
    return " ".join(re.sub(r"://[^/\s]*@", "://", text).split())[:300]


def _model(choice: Choice) -> tuple[Model, bool]:
    """The model, and whether a provider's list price applies to it."""
    name = choice.model or os.environ.get(MODEL)
    if not name:
        fix = f"give --model PROVIDER:NAME, or --base-url URL --model NAME; or set {MODEL}"
        raise refusal("no-model", "", "no model is named", fix)
    if not isinstance(name, str):
        return cast("Model", name), True
    url = choice.base_url or os.environ.get(BASE_URL)
    try:
        if url:
            return _at_server(name.removeprefix("openai:"), url), False
        if name.startswith("openai:") and os.environ.get("OPENAI_BASE_URL"):
            # Compatible servers have Chat Completions, and few have OpenAI's newer interface.
            return infer_model(name.replace("openai:", "openai-chat:", 1)), False
        return infer_model(name), True
    except ImportError as error:
        raise refusal("missing-extra", name, _told(error)) from None
    except exceptions.UserError as error:
        if str(error).startswith("Unknown"):
            fix = "write PROVIDER:NAME, or give --base-url for a server of your own"
            raise refusal("no-model", name, _told(error), fix) from None
        variable = re.search(r"`([A-Z][A-Z0-9_]+)`", str(error))
        cause = f"{variable[1]} is not set" if variable else _told(error)
        raise refusal("model-key", name, cause, "set it in the environment") from None


def _at_server(name: str, url: str) -> Model:
    require("openai", "agent")
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.providers.openai import OpenAIProvider

    try:
        parts = urlsplit(url)
        is_url = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_url = False
    if not is_url:
        raise refusal("usage", "--base-url", "this is no URL", "write http://HOST:PORT/v1")
    # With no key given, the provider would send this server the one that is meant for OpenAI.
    provider = OpenAIProvider(base_url=url, api_key=os.environ.get(API_KEY) or "none")
    return OpenAIChatModel(name, provider=provider)
