"""Embedding models, which come from the `[search]` extra."""

import json
import warnings
from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import Any, Protocol

from ..errors import InputError, refusal, require

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

_WEIGHTS = "onnx/model.onnx"
_POOLING = "1_Pooling/config.json"
_BATCH = 64


class Embedder(Hashable, Protocol):
    def __call__(self, texts: Sequence[str], /) -> list[bytes]:
        """For each text a vector of length 1, as little-endian 32-bit floats."""
        ...


_loaded: dict[str, Embedder] = {}


def model_name(given: str) -> str:
    """What a store records: a hub's name for a model, or a folder's full path."""
    return str(Path(given).resolve()) if Path(given).is_dir() else given


def load(name: str, *, download: bool = False) -> Embedder:
    """A model from this machine. It uses the network only if told to."""
    if name not in _loaded:
        fastembed = require("fastembed", "search")
        try:
            _loaded[name] = _Fastembed(name, _open(fastembed, name, download))
        except Exception as error:  # noqa: BLE001 (the hub and ONNX raise classes of their own)
            raise _failure(name, error, download) from None
    return _loaded[name]


def _failure(name: str, error: Exception, download: bool) -> InputError:
    reason = str(error).strip().partition("\n")[0][:300]
    if download:
        fix = f"give --model a folder or a hub repository that has {_WEIGHTS}, or use --no-vectors"
        return refusal("no-model", name, f"this model cannot be had: {reason}", fix)
    cause = "this model cannot be loaded from this machine"
    return refusal("no-model", name, cause, "`reindex` fetches it")


def _open(fastembed: Any, name: str, download: bool) -> Any:
    models = fastembed.TextEmbedding
    listed = {each["model"]: each for each in models.list_supported_models()}.get(name)
    folder = Path(name)
    if not folder.is_absolute():
        # The hub's own cache outlasts a restart, which fastembed's temporary folder does not.
        files = [listed["model_file"], *listed["additional_files"]] if listed else [_WEIGHTS]
        folder = Path(
            require("huggingface_hub", "search").snapshot_download(
                listed["sources"]["hf"] if listed else name,
                allow_patterns=[*files, f"{_WEIGHTS}_data", "*config.json", "*token*.json"],
                local_files_only=not download,
            )
        )
    if not listed:
        _register(models, name, folder)
    with warnings.catch_warnings(action="ignore"):
        return models(name, str(folder), specific_model_path=str(folder), local_files_only=True)


def _register(models: Any, name: str, folder: Path) -> None:
    if not (folder / _WEIGHTS).is_file():
        raise FileNotFoundError(f"it has no {_WEIGHTS}")
    described = require("fastembed.common.model_description", "search")
    pooling = folder / _POOLING
    first = pooling.is_file() and json.loads(pooling.read_bytes()).get("pooling_mode_cls_token")
    models.add_custom_model(
        name,
        described.PoolingType.CLS if first else described.PoolingType.MEAN,
        normalization=True,
        sources=described.ModelSource(hf=name),
        dim=json.loads((folder / "config.json").read_bytes())["hidden_size"],
        model_file=_WEIGHTS,
    )


class _Fastembed:
    def __init__(self, name: str, model: Any) -> None:
        self._name, self._model = name, model

    def __call__(self, texts: Sequence[str], /) -> list[bytes]:
        # A batch is as slow as its longest text.
        ordered = sorted(set(texts), key=len)
        try:
            rows = zip(ordered, self._model.embed(ordered, batch_size=_BATCH), strict=True)
            made = {text: (v / (v @ v) ** 0.5).astype("<f4").tobytes() for text, v in rows}
        except Exception as error:  # noqa: BLE001 (as above)
            raise refusal("no-model", self._name, f"this model failed: {error}") from None
        return [made[text] for text in texts]
