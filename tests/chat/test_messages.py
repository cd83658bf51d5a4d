"""The model-labelled messages. benchmarks/language.py measures the held-out ones."""

from pathlib import Path

from benchmarks.language import Judge, labelled


def test_labelled_messages_are_understood_and_none_stores_a_wrong_rating(library):
    judge = Judge(library)
    verdicts = [judge(*each) for each in labelled(Path(__file__).with_name("messages.psv"))]
    assert [verdict for verdict in verdicts if verdict.wrong_rating] == []
    assert sum(verdict.understood for verdict in verdicts) / len(verdicts) >= 0.95
