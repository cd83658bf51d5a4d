"""Save a tagger for `nlu/encoder.py`, with eight bits to a weight and four to an embedding's."""

import numpy as np
import torch
from safetensors.numpy import save_file

from recsys_tui.nlu import encoder
from recsys_tui.nlu.encoder_input import WINDOW
from scripts.language.tagger import Tagger


def save(tagger: Tagger) -> None:
    inputs = tagger.bert.embeddings
    parts = {"input": [inputs.LayerNorm], "labels": [tagger.head]}
    for number, layer in enumerate(tagger.bert.encoder.layer):
        attention = layer.attention
        parts |= {
            f"{number}.qkv": [attention.self.query, attention.self.key, attention.self.value],
            f"{number}.mix": [attention.output.dense],
            f"{number}.attended": [attention.output.LayerNorm],
            f"{number}.up": [layer.intermediate.dense],
            f"{number}.down": [layer.output.dense],
            f"{number}.fed": [layer.output.LayerNorm],
        }
    arrays = {
        "tags": inputs.token_type_embeddings.weight.numpy(force=True),
        "positions": inputs.position_embeddings.weight.numpy(force=True)[: WINDOW + 2],
    }
    for name, modules in parts.items():
        weight = torch.cat([each.weight for each in modules]).numpy(force=True).T.copy()
        arrays[f"{name}.bias"] = torch.cat([each.bias for each in modules]).numpy(force=True)
        if weight.ndim == 2:
            scale = arrays[f"{name}.weight.scale"] = np.abs(weight).max(0) / 127
            weight = np.rint(weight / scale).astype(np.int8)
        arrays[f"{name}.weight"] = weight
    save_file(arrays, encoder.ENCODER)
    save_file(_packed(inputs.word_embeddings.weight.numpy(force=True)), encoder.EMBEDDINGS)


def _packed(vectors: np.ndarray) -> dict[str, np.ndarray]:
    """For `encoder.embedded`. Sixteen levels span five standard deviations."""
    scales = vectors.std(1, keepdims=True) / 3
    high, low = np.hsplit(np.floor(vectors / scales + 8).clip(0, 15).astype(np.uint8), 2)
    return {"pieces": high << 4 | low, "pieces.scale": scales}
