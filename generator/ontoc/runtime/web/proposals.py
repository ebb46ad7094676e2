"""A change to the ontology, built aside, with all that has to change along with it."""

import json
from typing import Any

from ..service.pipeline import Service
from ..sources.live import AREA
from ..sources.mapping import stored_problem
from ..sources.spec import MappingFile, MappingSpec
from .builds import Build, own_lock
from .project import PARTS, Edit, Project
from .renames import Remapping, Renames, in_rules, plain_attributes, renames


def _names(build: Build) -> Renames:
    return renames(own_lock(), build.lock, build.vocabulary)


class Proposal:
    """Whoever makes one has to discard its `build`, or to serve it."""

    def __init__(self, project: Project, edits: dict[str, Edit], service: Service) -> None:
        self.project, self.edits = project, edits
        self.mapping = ""
        """What the store's own copy of its mapping has to become, if it has to change."""
        if "overlay" in edits and "rename" in edits["overlay"].diff(project.folder):
            self._follow_in_rules()
        self.build = Build(project, {part: edits[part].after for part in PARTS if part in edits})
        try:
            if any(names := _names(self.build)):
                self._follow_in_mappings(names, service)
        except BaseException:
            self.build.discard()
            raise

    def _follow_in_rules(self) -> None:
        """Only a build knows the new names, and one with the old rules would fail."""
        project, edits = self.project, self.edits
        text = edits["rules"].after if "rules" in edits else project.texts["rules"]
        if not text:
            return
        without_rules = Build(project, {"overlay": edits["overlay"].after, "rules": "{}"})
        try:
            after = in_rules(text, _names(without_rules), plain_attributes(own_lock()))
        finally:
            without_rules.discard()
        if after != text:
            edits["rules"] = Edit(project.paths["rules"], project.texts["rules"], after)

    def _follow_in_mappings(self, names: Renames, service: Service) -> None:
        with service.reading() as view:
            stored = service.store.settings(AREA)
            base = stored.get("base") or service.settings["base"]

            def has_entities(iri: str) -> bool:
                return any(view.instances(iri))

            remapping = Remapping(names, base, has_entities)
            if "mapping" in stored:
                tree = json.loads(stored["mapping"])
                remapping.change(tree, MappingSpec.model_validate(tree), stored_problem)
                self.mapping = json.dumps(tree) if tree != json.loads(stored["mapping"]) else ""
            if self.project.texts["mapping"]:
                file = MappingFile(self.project.paths["mapping"])

                def changed(tree: Any) -> object:
                    remapping.change(tree, file.spec, file.problem)
                    return tree

                edit = self.project.edit("mapping", changed)
                if edit.after != self.project.edit("mapping", lambda tree: tree).after:
                    self.edits["mapping"] = edit
