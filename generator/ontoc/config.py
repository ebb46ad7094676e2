"""What to build: the command line's options, over those of an `ontoc.toml`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from .linkml.nodes import Node
from .runtime.errors import refusal
from .runtime.files.text import read_text

CONFIG = "ontoc.toml"
SCHEMA = "schema.linkml.yaml"
RULES = "rules.yaml"
IMPORTS = "imports"
FROM_TAG = "tag"
"""As the version, it stands for that of the latest tag."""

_KEYS = (
    *("name", "version", "sources", "overlay", "rules", "imports", "output", "only"),
    *("existentials", "allow-missing-imports", "strict", "also", "code-lists", "publish"),
)


@dataclass(frozen=True, kw_only=True)
class Options:
    sources: tuple[Path, ...] = ()
    name: str = ""
    version: str = ""
    tag: str = ""
    """The tag being released, which gives the version if nothing else does."""
    output: Path | None = None
    overlay: Path | None = None
    rules: Path | None = None
    imports: tuple[Path, ...] = ()
    only: tuple[str, ...] = ()
    existentials: str = ""
    """`require` or `warn`."""
    allow_missing_imports: bool = False
    strict: bool = False
    also: tuple[str, ...] = ()
    code_lists: tuple[str, ...] = ()
    """The classes whose individuals an archive keeps."""
    index: str = ""
    """The simple API of the index that holds the releases."""
    upload: str = ""
    project: Path | None = None
    """The folder of the `ontoc.toml`, which also keeps the lock of names."""

    @property
    def import_folders(self) -> list[Path]:
        """Where imports are looked for. The first is where `fetch` puts them."""
        home = self.project or self.sources[0].parent
        return list(dict.fromkeys((*self.imports, home / IMPORTS)))


def built_package(folder: Path) -> Path | None:
    """The package in an output folder, or the folder itself if it is one."""
    found = (*sorted(folder.glob(f"src/*/{SCHEMA}")), *folder.glob(SCHEMA))
    return found[0].parent if found else None


def configured(sources: Sequence[Path], given: Options) -> Options:
    """The options for some files, or for a folder with an `ontoc.toml`: by default this one."""
    first = sources[0] if sources else Path()
    if first.name == CONFIG and first.is_file():
        first = first.parent
    if not first.is_dir():
        return replace(given, sources=tuple(sources))
    if len(sources) > 1:
        raise refusal(
            "usage", first, "a folder is built alone", f"list its sources in its {CONFIG}"
        )
    if not (first / CONFIG).is_file():
        if package := built_package(first):
            return replace(given, sources=(package / SCHEMA,))
        raise refusal(
            "no-source", first, f"this folder has no {CONFIG}", "name the ontology's file"
        )
    own = _read(first)
    chosen = {key: value for key, value in vars(given).items() if value}
    # An upload address belongs to the index that it was written for.
    upload = given.upload or ("" if given.index else own.upload)
    joint = {"imports": given.imports + own.imports, "upload": upload, "project": first}
    return replace(own, **{**chosen, **joint})


def _read(folder: Path) -> Options:
    import tomllib

    path = folder / CONFIG
    try:
        root = Node(tomllib.loads(read_text(path)), path).only(_KEYS)
    except tomllib.TOMLDecodeError as error:
        at = re.search(r" \(at line (\d+), column (\d+)\)", str(error))
        place = f"{path}:{at[1]}:{at[2]}" if at else path
        raise refusal("syntax", place, str(error).removesuffix(at[0] if at else "")) from None
    if not root.texts("sources"):
        raise root.error("sources", "it names no file", 'add sources = ["ontology.ttl"]')
    if root.text("existentials", "warn") not in ("require", "warn"):
        raise root.error("existentials", "expected require or warn")
    rules = folder / root.text("rules", RULES)
    publish = root.node("publish").only(("index", "upload"))
    return Options(
        sources=tuple(folder / name for name in root.texts("sources")),
        name=root.text("name"),
        version=root.text("version"),
        output=folder / root.text("output") if "output" in root else None,
        overlay=folder / root.text("overlay") if "overlay" in root else None,
        rules=rules if "rules" in root or rules.is_file() else None,
        imports=tuple(folder / name for name in root.texts("imports")),
        only=tuple(root.texts("only")),
        existentials=root.text("existentials"),
        allow_missing_imports=bool(root.flag("allow-missing-imports")),
        strict=bool(root.flag("strict")),
        also=tuple(root.texts("also")),
        code_lists=tuple(root.texts("code-lists")),
        index=publish.text("index"),
        upload=publish.text("upload"),
    )
