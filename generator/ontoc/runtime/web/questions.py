"""Questions in words, where a model is configured."""

from ..agents.choice import Choice
from ..service.pipeline import Result
from .calls import Call, Endpoint, text


def endpoints(choice: Choice) -> list[Endpoint]:
    def answer(call: Call) -> Result:
        consultant, question = choice.consultant(), call.text("question")
        from ..agents.asking import ask

        if question.strip() and call.text("id"):
            with call.service.reading() as view:
                question += f"\n\nThe question is about {view.find(call.text('id'))}."
        return ask(call.toolbox.graph, question, consultant, actor=call.actor).to_json()

    required = {"question": text("In any language.")}
    optional = {"id": text("The entity that it is about.")}
    summary = "Ask the configured model, which answers with citations"
    return [Endpoint("POST", "/api/ask", summary, answer, {**required}, {**optional})]
