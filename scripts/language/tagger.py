"""The clause model in torch: a pruned, pretrained encoder, with scores for each word piece."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoTokenizer, BertModel

from recsys_tui.nlu import encoder
from recsys_tui.nlu.clause_model import CUT, POOLING, TITLE, Labels, columns
from recsys_tui.nlu.encoder_input import TAG_COUNT
from scripts.language.sample import Example

PRETRAINED = "sentence-transformers/all-MiniLM-L6-v2"
HIDDEN = 512
"""Of each layer's 1,536 feed-forward units. It halves the time that a message takes."""
SMOOTHING, MASKED = 0.02, 0.03
"""Of labels, and the share of words that are hidden. Both keep it from being too sure."""
CUT_WEIGHT, TITLE_WEIGHT, ROLE_WEIGHT = 4, 3, 1.5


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
        plain = inputs.token_type_embeddings.weight[:1].detach().repeat(TAG_COUNT, 1)
        inputs.token_type_embeddings = nn.Embedding.from_pretrained(plain, freeze=False)
        self.labels = labels
        self.head = nn.Linear(vectors.shape[1], TITLE + 1 + sum(map(len, labels.values())))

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
        loss = CUT_WEIGHT * _binary_loss(scores[..., CUT], [each.cuts for each in batch])
        loss += TITLE_WEIGHT * _binary_loss(scores[..., TITLE], [each.titles for each in batch])
        roles = [(row, *each) for row, own in enumerate(batch) for each in enumerate(own.roles)]
        if roles := [each for each in roles if each[-1]]:
            rows, pieces, truth = zip(*roles, strict=True)
            loss += ROLE_WEIGHT * self._entropy("role", scores[rows, pieces], truth)
        clauses = [(row, *clause) for row, each in enumerate(batch) for clause in each.clauses]
        outside = np.full((len(clauses), *scores.shape[:2]), -np.inf, np.float32)
        for number, (row, pieces, _) in enumerate(clauses):
            outside[number, row, pieces] = 0
        attention = (scores[..., POOLING] + torch.tensor(outside)).flatten(1).softmax(1)
        pooled = attention @ scores.flatten(0, 1)
        for task in sorted({task for *_, known in clauses for task in known}):
            loss += self._entropy(task, pooled, [known.get(task) for *_, known in clauses])
        return loss

    def _entropy(self, task: str, scores: Tensor, truth: Sequence[str | None]) -> Tensor:
        """The mean over all rows, of which those with no label add nothing."""
        return functional.cross_entropy(
            scores[:, columns(self.labels)[task]],
            torch.tensor([self.labels[task].index(each) if each else -1 for each in truth]),
            ignore_index=-1,
            reduction="sum",
            label_smoothing=SMOOTHING,
        ) / len(truth)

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


def _binary_loss(scores: Tensor, truth: Sequence[Sequence[bool | None]]) -> Tensor:
    padded = _padded([[-1 if each is None else each for each in row] for row in truth], -1)
    known = scores[:, : padded.shape[1]][padded >= 0]
    total = functional.binary_cross_entropy_with_logits(
        known, padded[padded >= 0].float(), reduction="sum"
    )
    return total / max(len(known), 1)


def _padded(rows: Sequence[Sequence[int]], padding: int = 0) -> Tensor:
    tensors = [torch.tensor(row, dtype=torch.long) for row in rows]
    return pad_sequence(tensors, batch_first=True, padding_value=padding)
