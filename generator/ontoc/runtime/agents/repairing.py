"""One part of a document: each proposal is tried, and what never passes is flagged."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict

from ..checking.violations import Refused, Violation, errors
from ..errors import Diagnostic
from ..service.edits import Edit
from ..service.pipeline import Request, Service
from ..service.searching import duplicates
from ..service.views import View
from ..values import iris
from ..values.terms import spelling
from ..vocabulary import vocabulary
from .briefing import Briefing
from .consultant import Objection
from .library import Library
from .matching import Earlier
from .proposals import Doubt, Entity, Fault, Proposal, Reader, called
from .recording import Recorder
from .reports import Entry, Reading
from .salvaging import without_faults
from .texts import Passage, Text

_TOLD = 40
_AGAIN = (
    "Nothing was written. Submit all the entities again, with these faults repaired from the "
    "document. If it does not state what is needed, list that entity under `unresolved` instead."
)


class Trial:
    """The attempts at one part. The one that passes is written, with its citations."""

    def __init__(
        self,
        service: Service,
        request: Request,
        briefing: Briefing,
        text: Text,
        part: Sequence[Passage],
        earlier: Earlier,
    ) -> None:
        self._service = service
        self._request = request
        self._briefing = briefing
        self._text = text
        self._part = part
        self._earlier = earlier
        self._last: Proposal | None = None
        self._refused: dict[str, tuple[Entity, list[str]]] = {}
        """Each entity that has been at fault, as it last was, with all that was said against it."""
        self._flagged: list[Entry] = []
        self._faults: list[Fault] = []
        self.reading: Reading | None = None

    def check(self, proposal: Proposal) -> None:
        """Write a proposal, or raise the `Objection` that the model is to answer."""
        if self.reading or self._attempt(proposal.entities, proposal.unresolved):
            return
        self._last = proposal
        named = {entity.id: entity for entity in proposal.entities}
        for violation, _ in self._faults:
            if entity := named.get(violation.entity):
                said = self._refused.get(entity.id, (entity, list[str]()))[1]
                self._refused[entity.id] = entity, [*said, violation.message]
        told = [f"- {v.entity}: {v.message} [{v.code}]. Fix: {v.hint}" for v, _ in self._faults]
        more = [f"- and {len(told) - _TOLD:,} more"] * (len(told) > _TOLD)
        raise Objection("\n".join((*told[:_TOLD], *more, _AGAIN)))

    def salvage(self) -> None:
        """Write what is sound in the last proposal, if the model made any."""
        if self._last is None or self.reading:
            return
        entities = self._last.entities
        while True:
            entities, losses = without_faults(entities, self._faults)
            self._flagged += (self._note(what, why, each.quote) for each, what, why in losses)
            sound = {each.id for each in entities} - {loss.entity.id for loss in losses}
            for label in {each.id for each in self._last.entities} - sound:
                self._refused.pop(label, None)
            if self._attempt(entities, self._last.unresolved):
                return

    def _attempt(self, entities: Sequence[Entity], doubts: Sequence[Doubt]) -> bool:
        service, self._faults = self._service, []
        try:
            with service.editing(self._request) as (edit, _):
                for entity in entities:
                    edit.mark(None, entity.id)
                reader = Reader(View(edit.before), self._briefing, self._text, self._part)
                reader.read(entities)
                recorder = Recorder(edit, service.settings["base"], reader.claims, self._earlier)
                recorder.record()
                self._judge(edit, reader, recorder)
                reading = self._reading(edit, recorder, entities, doubts)
                library = Library(service.store)
                library.cite(recorder.citations)
                library.note_reading(self._text.id, asdict(reading))
        except Refused:
            if not self._faults:
                raise
            return False
        self.reading = reading
        return True

    def _judge(self, edit: Edit, reader: Reader, recorder: Recorder) -> None:
        """Gather all faults, under the model's own ids."""
        claims = reader.claims.values()
        found = [*reader.faults, *((each, None) for each in recorder.faults)]
        # A value that was refused is missing too, and one report of it is enough.
        told = {(violation.entity, violation.path) for violation, _ in found}
        broken = {violation.entity for violation, fact in reader.faults if fact is None}
        told |= {(c.label, path) for c in claims for path, label in c.links() if label in broken}
        try:
            self._service.judge(edit)
        except Refused as refused:
            worded = (_by_label(each, recorder) for each in errors(refused.violations))
            found += [(v, None) for v in dict.fromkeys(worded) if (v.entity, v.path) not in told]
        if found:
            self._faults = found
            raise Refused(violation for violation, _ in found)

    def _note(self, what: str, reasons: Iterable[str], quote: str = "") -> Entry:
        quotation = self._text.quoted(quote, self._part)
        passage = quotation.passage if quotation else self._part[0]
        return {
            "what": what[:300],
            "reasons": [reason[:500] for reason in dict.fromkeys(reasons)],
            "document": self._text.name,
            "place": passage.place,
            "passage": passage.id,
        }

    def unanswered(self, diagnostic: Diagnostic) -> Entry:
        """The note on a part for which the model proposed nothing."""
        first, last = self._part[0].number, self._part[-1].number
        return self._note(f"passages {first} to {last}", [diagnostic.cause])

    def _reading(
        self, edit: Edit, recorder: Recorder, entities: Sequence[Entity], doubts: Sequence[Doubt]
    ) -> Reading:
        reading = Reading([passage.number for passage in self._part], facts=len(edit.draft.added))
        named, matcher = {entity.id: entity for entity in entities}, recorder.matcher
        for node, label in {node: label for label, node in matcher.nodes.items()}.items():
            entity = named[label]
            passage = self._note("", (), entity.quote)["passage"]
            entry = {"id": node, "class": entity.type, "what": called(entity)}
            group = reading.created if node in recorder.created else reading.reused
            group.append(entry | {"passage": passage, "quote": entity.quote})
        reading.unresolved = [*self._flagged, *(self._doubt(each) for each in doubts)]
        kept = {*named, *map(called, entities)}
        doubted = {doubt.id for doubt in doubts}
        for label, (entity, reasons) in self._refused.items():
            if label in kept or called(entity) in kept:
                note = self._note(called(entity), reasons, named.get(label, entity).quote)
                reading.repaired.append(note)
            elif label not in doubted:
                reading.unresolved.append(self._note(called(entity), reasons, entity.quote))
        reading.review = list(self._to_review(View(edit.facts()), recorder, named))
        reading.cited = sorted({int(c.passage.rpartition(":")[2]) for c in recorder.citations})
        return reading

    def _to_review(
        self, view: View, recorder: Recorder, named: Mapping[str, Entity]
    ) -> Iterator[Entry]:
        for node in recorder.created:
            entity = named[recorder.labels[node]]
            if lookalike := recorder.matcher.lookalikes.get(entity.id):
                other, fields = lookalike
                reasons = [f"{other} has the same name, and another {' and '.join(fields)}"]
            else:
                hits = duplicates(self._service, view, node)
                reasons = [f"it may be {hit.id} ({hit.label})" for hit in hits]
            if reasons:
                yield self._note(called(entity), reasons, entity.quote)
        for node, path, value, _, quote, derived in recorder.citations:
            if derived:
                what = f"{vocabulary().key(path)} of {called(named[recorder.labels[node]])}"
                yield self._note(what, [f"{spelling(value)[1]} is derived: {derived}"], quote)

    def _doubt(self, doubt: Doubt) -> Entry:
        entity, reasons = self._refused.get(doubt.id or "", (None, list[str]()))
        return self._note(doubt.what, [doubt.reason, *reasons], entity.quote if entity else "")


def _by_label(violation: Violation, recorder: Recorder) -> Violation:
    """The nodes of a refused edit never come to be, so each goes by the model's own id."""
    labels, message, hint = recorder.labels, violation.message, violation.hint
    new = (node for node in labels if iris.is_blank(node) or node in recorder.created)
    for node in sorted(new, key=len, reverse=True):
        for spelt in (node, vocabulary().compact(node)):
            message, hint = message.replace(spelt, labels[node]), hint.replace(spelt, labels[node])
    return violation._replace(
        entity=labels.get(violation.entity, violation.entity),
        value=violation.value and labels.get(violation.value, violation.value),
        message=message,
        hint=hint,
    )
