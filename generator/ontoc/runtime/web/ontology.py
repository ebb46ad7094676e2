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
from ..service.identity import digest
from ..service.pipeline import Result
from ..service.tables import graph_tables
from ..service.views import fault, refuse
from ..tools.arguments import free_form
from ..tools.definitions import as_object
from ..values import iris
from ..values.forms import Json
from ..vocabulary import vocabulary
from .builds import Build
from .calls import LANGUAGE, Call, Endpoint, mapping, text
from .labels import class_label, entity_label, property_label
from .portal import Portal
from .project import LOCK, PARTS, Edit, Project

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
                {"name": entry["name"], "iri": iri, "label": class_label(iri, language)}
                for iri, entry in terms.classes.items()
            ],
            "properties": [
                {"name": entry["key"], "iri": iri, "label": property_label(iri, language)}
                for iri, entry in terms.properties.items()
            ],
        }

    @contextmanager
    def _proposal(self, call: Call) -> Generator[tuple[Project, dict[str, Edit]], None, None]:
        self._project(call)
        with self._portal.changing:
            project = self._unchanged(call)
            patches = {part: free_form(part, call.arguments.get(part) or {}) for part in PARTS}
            yield project, project.edits(patches)

    def _unchanged(self, call: Call) -> Project:
        project = self._project(call)
        if project.version != call.text("version"):
            message = "someone has changed the project since you read it"
            refuse(fault("conflict", "", message, "read it again, and redo your change"))
        return project

    def _preview(self, call: Call) -> Result:
        with self._proposal(call) as (project, edits), ExitStack() as stack:
            build = _built(project, edits)
            stack.callback(build.discard)
            breaks = self._breaks(call, build)
        with call.service.reading() as view:
            shown: list[Json] = [
                each | {"label": entity_label(view, str(each["entity"]), call.language)}
                for each in breaks[:_SHOWN]
            ]
        return {
            "diff": "\n".join(edit.diff(project.folder) for edit in edits.values()),
            "breaks": shown,
            "broken_entities": len({str(each["entity"]) for each in breaks}),
            "breaks_digest": _digest(breaks),
        }

    def _breaks(self, call: Call, build: Build) -> list[Result]:
        """The errors that the new version finds in the store, and the present one does not."""
        with _of_another_version():
            found = [as_object(e) for e in build.site.violations_in(self._portal.settings.store)]
        present = reported(errors(call.service.check())) if found else []
        known = {_identity(as_object(each)) for each in present}
        return [each for each in found if _identity(each) not in known]

    def _apply(self, call: Call) -> Result:
        service = call.service
        with self._proposal(call) as (project, edits), ExitStack() as undo:
            build = _built(project, edits)
            undo.callback(build.discard)
            # From here to the switch, no write of this server's can slip in behind the check.
            with service.lock:
                breaks = self._breaks(call, build)
                if breaks and call.text("accept") != _digest(breaks):
                    message = f"stored entities would have {len(breaks):,} new violations"
                    refuse(fault("breaks", "", message, "preview the change, and accept them"))
                self._unchanged(call)
                files = {edit.path: edit.after for edit in edits.values()}
                lock = project.folder / LOCK
                if not lock.is_file() or read_text(lock).splitlines() != build.lock.splitlines():
                    files[lock] = build.lock
                for path, content in files.items():
                    _save(path, content.encode(), undo)
                names = [path.name for path in files]
                undo.callback(service.adopt)
                with _of_another_version():
                    site = build.site.Site(self._portal)
                    undo.callback(site.close)
                    site.log_switch(call.actor, ", ".join(names))
                self._portal.switch(site, build.discard)
                undo.pop_all()
        return {"saved": list[Json](names), "version": Project(project.folder).version}


def _built(project: Project, edits: dict[str, Edit]) -> Build:
    return Build(project, {part: edits[part].after for part in PARTS if part in edits})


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
