"""Changing the ontology of a running server: preview, then rebuild, check and switch as one."""

import json
import os
import shutil
from collections.abc import Generator, Iterable
from contextlib import ExitStack, contextmanager
from pathlib import Path

from ..checking.violations import errors
from ..errors import refusal
from ..files.text import read_text
from ..service.audit import reported
from ..service.identity import digest, unique
from ..service.pipeline import Result, Service
from ..service.tables import graph_tables
from ..service.views import fault, refuse
from ..sources.live import AREA
from ..tools.arguments import free_form
from ..tools.definitions import as_object
from ..values import iris
from ..values.forms import Json
from ..vocabulary import vocabulary
from .calls import LANGUAGE, Call, Endpoint, mapping, text
from .labels import class_brief, class_label, property_label
from .portal import Portal
from .project import LOCK, PARTS, Project
from .proposals import Proposal
from .status import labelled

_SHOWN = 100


class OntologyEditor:
    def __init__(self, portal: Portal) -> None:
        self._portal = portal

    def endpoints(self) -> list[Endpoint]:
        version = {"version": text("The project's `version`, as it was read.")}
        patches = {part: mapping(f"A JSON merge patch for the {part}.") for part in PARTS}
        accepted = {"accept": text("The preview's `breaks_digest`, to apply in spite of them.")}
        return [
            Endpoint(
                "GET",
                "/api/ontology",
                "Give the project's terms, overlay and rules",
                self._read,
                {},
                LANGUAGE,
            ),
            Endpoint(
                "POST",
                "/api/ontology/preview",
                "Show a change's diff, and the stored entities that it would break",
                self._preview,
                {**version},
                {**patches, **LANGUAGE},
            ),
            Endpoint(
                "POST",
                "/api/ontology/apply",
                "Save a change, rebuild, check and switch",
                self._apply,
                {**version},
                {**patches, **accepted},
            ),
        ]

    def _project(self, call: Call) -> Project:
        call.actor.require("admin", "edit the ontology")
        if (folder := self._portal.settings.project) is None:
            fix = "start `ui` with --project and the folder of the ontology's ontoc.toml"
            raise refusal("no-project", "", "the ontology's project is not at hand", fix)
        return Project(folder)

    def _read(self, call: Call) -> Result:
        project, terms, language = self._project(call), vocabulary(), call.language
        return {
            "version": project.version,
            **{part: project.content(part) for part in PARTS},
            "namespace": _namespace(),
            "classes": [
                {
                    **class_brief(iri, language),
                    "iri": iri,
                    "fields": {terms.key(p): shape for p, shape in entry.get("fields", {}).items()},
                }
                for iri, entry in terms.classes.items()
            ],
            "properties": [
                {
                    "name": entry["key"],
                    "iri": iri,
                    "label": property_label(iri, language),
                    **_about(iri, language),
                }
                for iri, entry in terms.properties.items()
            ],
        }

    @contextmanager
    def _proposal(self, call: Call) -> Generator[tuple[Proposal, ExitStack], None, None]:
        """The stack discards the build, with whatever else is to be undone."""
        self._project(call)
        with self._portal.changing, ExitStack() as undo:
            project = self._unchanged(call)
            patches = {part: free_form(part, call.arguments.get(part) or {}) for part in PARTS}
            proposal = Proposal(project, project.edits(patches), call.service)
            undo.callback(proposal.build.discard)
            yield proposal, undo

    def _unchanged(self, call: Call) -> Project:
        project = self._project(call)
        if project.version != call.text("version"):
            message = "someone has changed the project since you read it"
            refuse(fault("conflict", "", message, "read it again, and redo your change"))
        return project

    def _preview(self, call: Call) -> Result:
        with self._proposal(call) as (proposal, _):
            breaks = self._breaks(call, proposal)
        folder = proposal.project.folder
        return {
            "diff": "\n".join(edit.diff(folder) for edit in proposal.edits.values()),
            "warnings": [each.cause for each in proposal.build.warnings],
            "breaks": labelled(call, breaks[:_SHOWN]),
            "broken_entities": len({str(each["entity"]) for each in breaks}),
            "breaks_digest": _digest(breaks),
        }

    def _breaks(self, call: Call, proposal: Proposal) -> list[Result]:
        """The errors that the new version finds in the store, and the present one does not."""
        with _of_another_version():
            given = self._portal.settings.store, proposal.mapping
            found = [as_object(each) for each in proposal.build.site.violations_in(*given)]
        present = reported(errors(call.service.check())) if found else []
        known = {_identity(as_object(each)) for each in present}
        return [each for each in found if _identity(each) not in known]

    def _apply(self, call: Call) -> Result:
        service = call.service
        # From the check to the switch, no write of this server's can slip in.
        with self._proposal(call) as (proposal, undo), service.lock:
            build, breaks = proposal.build, self._breaks(call, proposal)
            if breaks and call.text("accept") != _digest(breaks):
                message = f"stored entities would have {len(breaks):,} new violations"
                refuse(fault("breaks", "", message, "preview the change, and accept them"))
            files = {edit.path: edit.after for edit in proposal.edits.values()}
            lock = proposal.project.folder / LOCK
            if not lock.is_file() or read_text(lock).splitlines() != build.lock.splitlines():
                files[lock] = build.lock
            undo.callback(service.adopt)
            # The store has one writer at a time, so of two processes only one gets to save.
            with service.store.writing():
                self._unchanged(call)
                for path, content in files.items():
                    _save(path, content.encode(), undo)
                if proposal.mapping:
                    undo.callback(_remap, service, service.store.settings(AREA)["mapping"])
                    _remap(service, proposal.mapping)
            names, version = [path.name for path in files], self._project(call).version
            with _of_another_version():
                site = build.site.Site(self._portal)
                undo.callback(site.close)
                site.log_switch(call.actor, ", ".join(names), version)
            self._portal.switch(site, build.discard)
            undo.pop_all()
        return {"saved": list[Json](names), "version": version}


def _remap(service: Service, mapping: str) -> None:
    with service.lock, service.store.writing():
        service.store.set(AREA, "mapping", mapping)
        service.set("mapping", unique())


def _about(iri: str, language: str) -> Result:
    """What a reviewer needs to know of a property."""
    entry = vocabulary().properties[iri]
    takes = [iris.split(each)[1] for each in entry.get("datatypes", ())]
    takes += (class_label(each, language) for each in entry.get("targets", ()))
    return {"takes": list[Json](takes), "many": "single" not in entry}


@contextmanager
def _of_another_version() -> Generator[None, None, None]:
    """Each build has its own exception classes, which this one's handlers do not know."""
    try:
        yield
    except ValueError as error:
        raise refusal("switch", "", f"the new version cannot serve: {error}") from error


def _identity(violation: Result) -> str:
    keys = ["code", "entity", "path", "value"] + ["source"] * (violation["code"] == "rule")
    return json.dumps([violation[key] for key in keys])


def _digest(breaks: Iterable[Result]) -> str:
    return digest("".join(sorted(map(_identity, breaks))))


def _namespace() -> str:
    """Where new terms go: with most of the classes, or else under the ontology's IRI."""
    spaces = [iris.split(iri)[0] for iri in vocabulary().classes]
    return max(set(spaces), key=spaces.count) if spaces else graph_tables()["ontology"] + "/"


def _save(path: Path, content: bytes, undo: ExitStack) -> None:
    path = path.resolve()
    try:
        before = path.read_bytes() if path.exists() else None
        _replace(path, content)
    except OSError as error:
        raise refusal("file-system", path, error.strerror or str(error)) from None
    undo.callback(lambda: path.unlink() if before is None else _replace(path, before))


def _replace(path: Path, content: bytes) -> None:
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    partial.write_bytes(content)
    if path.exists():
        shutil.copymode(path, partial)
    partial.replace(path)
