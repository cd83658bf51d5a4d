"""The model-labelled messages. benchmarks/language.py measures the held-out ones."""

from benchmarks.language import MESSAGES, Judge, labelled


def verdicts(library, name, step=1):
    judge = Judge(library)
    return [judge(*each) for each in labelled(MESSAGES / name)[::step]]


def test_everyday_messages_are_understood_and_none_stores_a_wrong_rating(library):
    results = verdicts(library, "messages.psv", step=2)  # the benchmark takes them all
    assert [each for each in results if each.wrong_rating] == []
    assert sum(each.understood for each in results) / len(results) >= 0.95


def test_messages_written_to_mislead_store_no_wrong_rating(library):
    assert [each for each in verdicts(library, "messages-traps.psv") if each.wrong_rating] == []
