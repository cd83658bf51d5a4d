"""Fine-tune a pretrained encoder to find clauses and label them, and save it for numpy."""

import random
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from safetensors.numpy import save_file
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence
from tqdm import tqdm
from transformers import AutoTokenizer, BertModel

from recsys_tui.nlu import encoder
from recsys_tui.nlu.clause_model import CUT, POOLING, Labels, columns
from recsys_tui.nlu.encoder_input import TAGS, WINDOW
from scripts.language.sample import Example

PRETRAINED = "sentence-transformers/all-MiniLM-L6-v2"
HIDDEN = 512
"""Of each layer's 1,536 feed-forward units. It halves the time that a message takes."""
BATCH, WARM_UP = 32, 0.05
RATE, EMBEDDING_RATE, NEW_RATE = 3e-4, 1.5e-3, 3e-3
"""Of learning: for the layers, for the pieces, and for what was not pretrained."""
SMOOTHING, MASKED = 0.02, 0.03
"""Of labels, and the share of words that are hidden. Both keep it from being too sure."""
CUT_WEIGHT = 4
FOR_PRUNING, SHORT = 600, 24
"""How many examples choose the units, and their most pieces, as all are padded alike."""


def english_pieces() -> dict[str, int]:
    """With their rows in the pretrained model."""
    rows = AutoTokenizer.from_pretrained(PRETRAINED).get_vocab()
    ordered = sorted(rows, key=rows.get)
    return {each: rows[each] for each in ordered if each.isascii() and "[unused" not in each}


class Tagger(nn.Module):
    def __init__(self, labels: Labels) -> None:
        super().__init__()
        self.bert = BertModel.from_pretrained(
            PRETRAINED,
            add_pooling_layer=False,
            hidden_act="quick_gelu",
            hidden_dropout_prob=0,
            attention_probs_dropout_prob=0,
        )
        inputs = self.bert.embeddings
        vectors = inputs.word_embeddings.weight[[*english_pieces().values()]].detach()
        inputs.word_embeddings = nn.Embedding.from_pretrained(vectors, freeze=False, sparse=True)
        plain = inputs.token_type_embeddings.weight[:1].detach().repeat(len(TAGS), 1)
        inputs.token_type_embeddings = nn.Embedding.from_pretrained(plain, freeze=False)
        self.labels = labels
        self.head = nn.Linear(vectors.shape[1], 2 + sum(map(len, labels.values())))

    def forward(self, batch: Sequence[Example]) -> Tensor:
        pieces = _padded([each.window.pieces for each in batch])
        tags = _padded([each.window.tags for each in batch])
        hidden = (torch.rand(pieces.shape) < MASKED * self.training) & (tags == 0)
        masked = pieces.masked_fill(hidden, encoder.vocabulary()["[MASK]"])
        states = self.bert(masked, attention_mask=pieces > 0, token_type_ids=tags)
        return self.head(states.last_hidden_state[:, 1:]).float()

    def loss(self, batch: Sequence[Example]) -> Tensor:
        with torch.autocast("cpu", torch.bfloat16):
            scores = self(batch)
        cuts = _padded([[-1 if cut is None else cut for cut in each.cuts] for each in batch], -1)
        at_items = scores[:, : cuts.shape[1], CUT][cuts >= 0]
        loss = CUT_WEIGHT * functional.binary_cross_entropy_with_logits(
            at_items, cuts[cuts >= 0].float()
        )
        clauses = [(row, *clause) for row, each in enumerate(batch) for clause in each.clauses]
        outside = np.full((len(clauses), *scores.shape[:2]), -np.inf, np.float32)
        for number, (row, pieces, _) in enumerate(clauses):
            outside[number, row, pieces] = 0
        attention = (scores[..., POOLING] + torch.tensor(outside)).flatten(1).softmax(1)
        pooled = attention @ scores.flatten(0, 1)
        for task, column in columns(self.labels).items():
            names = self.labels[task]
            truth = [names.index(known[task]) if task in known else -1 for *_, known in clauses]
            loss += functional.cross_entropy(
                pooled[:, column],
                torch.tensor(truth),
                ignore_index=-1,
                reduction="sum",
                label_smoothing=SMOOTHING,
            ) / len(clauses)
        return loss

    @torch.no_grad()
    def prune(self, examples: Sequence[Example]) -> None:
        """Keep each layer's most used units, and refit its output on them by least squares."""
        is_piece = _padded([each.window.pieces for each in examples]) > 0
        for layer in self.bert.encoder.layer:
            up, down, seen = layer.intermediate.dense, layer.output.dense, []
            with down.register_forward_pre_hook(lambda _, units, seen=seen: seen.extend(units)):
                self(examples)
            units = seen[0][is_piece]
            kept = (units.std(0) * down.weight.norm(dim=0)).topk(HIDDEN).indices
            inputs = functional.pad(units[:, kept], (0, 1), value=1)
            gram = inputs.T @ inputs + torch.eye(HIDDEN + 1)
            refitted = torch.linalg.solve(gram, inputs.T @ down(units))
            up.weight, up.bias = nn.Parameter(up.weight[kept]), nn.Parameter(up.bias[kept])
            down.weight = nn.Parameter(refitted[:-1].T.contiguous())
            down.bias = nn.Parameter(refitted[-1])

    def save(self) -> None:
        inputs = self.bert.embeddings
        parts = {"input": [inputs.LayerNorm], "labels": [self.head]}
        for number, layer in enumerate(self.bert.encoder.layer):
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


def fine_tuned(examples: Sequence[Example], labels: Labels) -> Tagger:
    """One pass: each example is already a new draw from the templates or the messages."""
    torch.manual_seed(0)
    draw, tagger = random.Random(0), Tagger(labels)
    tagger.eval().prune(draw.sample([e for e in examples if len(e.cuts) <= SHORT], FOR_PRUNING))
    inputs, batches = tagger.bert.embeddings, [*_batches(examples, draw)]
    new = [inputs.token_type_embeddings.weight, *tagger.head.parameters()]
    parts = tagger.bert.encoder, inputs.position_embeddings, inputs.LayerNorm
    old = [each for part in parts for each in part.parameters()]
    optimizers = [
        torch.optim.AdamW([{"params": old}, {"params": new, "lr": NEW_RATE}], RATE, fused=True),
        torch.optim.SparseAdam(inputs.word_embeddings.parameters(), EMBEDDING_RATE),
    ]

    def pace(step: int) -> float:
        return min((step + 1) / len(batches) / WARM_UP, 1 - step / len(batches))

    schedules = [torch.optim.lr_scheduler.LambdaLR(each, pace) for each in optimizers]
    tagger.train()
    for batch in tqdm(draw.sample(batches, len(batches)), mininterval=30):
        tagger.zero_grad()
        tagger.loss(batch).backward()
        nn.utils.clip_grad_norm_([*old, *new], 1)
        for each in (*optimizers, *schedules):
            each.step()
    return tagger.eval()


def _packed(vectors: np.ndarray) -> dict[str, np.ndarray]:
    """For `encoder.embedded`. Sixteen levels span five standard deviations."""
    scales = vectors.std(1, keepdims=True) / 3
    high, low = np.hsplit(np.floor(vectors / scales + 8).clip(0, 15).astype(np.uint8), 2)
    return {"pieces": high << 4 | low, "pieces.scale": scales}


def _batches(examples: Sequence[Example], draw: random.Random) -> Iterator[list[Example]]:
    """Of about equal length, so that little is padding."""
    ordered = sorted(examples, key=lambda each: len(each.cuts) + 2 * draw.random())
    return (ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH))


def _padded(rows: Sequence[Sequence[int]], padding: int = 0) -> Tensor:
    tensors = [torch.tensor(row, dtype=torch.long) for row in rows]
    return pad_sequence(tensors, batch_first=True, padding_value=padding)
