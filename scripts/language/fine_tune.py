"""Fine-tune the pretrained encoder to find clauses and label them."""

import random
from collections.abc import Iterator, Sequence

import torch
from torch import nn
from tqdm import tqdm

from recsys_tui.nlu.clause_model import Labels
from scripts.language.sample import Example
from scripts.language.tagger import Tagger

BATCH, WARM_UP = 32, 0.05
RATE, EMBEDDING_RATE, NEW_RATE = 3e-4, 1.5e-3, 3e-3
"""Of learning: for the layers, for the pieces, and for what was not pretrained."""
FOR_PRUNING, SHORT = 600, 24
"""How many examples choose the units, and their most pieces, as all are padded alike."""


def fine_tuned(examples: Sequence[Example], labels: Labels) -> Tagger:
    """One pass: each example is already a new draw from the templates or the messages."""
    torch.manual_seed(0)
    draw, tagger = random.Random(0), Tagger(labels)
    tagger.eval().prune(
        draw.sample([e for e in examples if len(e.window.places) <= SHORT], FOR_PRUNING)
    )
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


def _batches(examples: Sequence[Example], draw: random.Random) -> Iterator[list[Example]]:
    """Of about equal length, so that little is padding."""
    ordered = sorted(examples, key=lambda each: len(each.window.places) + 2 * draw.random())
    return (ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH))
