import json
import os
import shlex
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

from benchmarks.terminal import Terminal
from recsys_tui.cli import program
from recsys_tui.profile import Profile

COMMAND = [sys.executable, "-m", "recsys_tui"]
TASTE = "alien 5, blade runner 5, brazil 4.5, pretty woman 1"


def run(*arguments, **options):
    return CliRunner().invoke(program, arguments, catch_exceptions=False, **options)


def test_picks_as_json_have_parts_that_add_up():
    run("say", *TASTE.split())
    picks = json.loads(run("picks", "90s", "comedy", "-n", "4", "--json").stdout)
    assert len(picks) == 4
    for pick in picks:
        assert {"title", "movielens", "imdb", "runtime", "directors", "stars"} < pick.keys()
        assert "comedy" in pick["genres"] and pick["year"] // 10 == 199
        assert sum(part["value"] for part in pick["parts"]) == pytest.approx(pick["score"])
        assert {"popularity", "content", "neighbours"} <= {part["kind"] for part in pick["parts"]}


@pytest.mark.parametrize("words", ["glorp", "like zorblax"])
def test_picks_never_stores_and_names_what_it_cannot_use(words, stored):
    result = run("picks", *words.split(), "--json")
    assert words.split()[-1] in result.stderr
    run("picks", "alien", "5")
    assert stored() == {}


def test_ratings_as_json_include_what_the_library_lacks():
    run(input="heat 4\nZorblax Returns 3\nyes\n")
    heat, kept = json.loads(run("ratings", "--json").stdout)
    assert heat == {
        **{"title": "Heat", "year": 1995, "movielens": 6, "imdb": None, "stars": 4.0},
        **{"date": heat["date"], "seen": True, "liked": False, "watchlist": False},
        **{"declined": False, "viewings": [], "note": "", "lists": [], "path": None},
        "matched": True,
    }
    assert (kept["title"], kept["stars"], kept["matched"]) == ("Zorblax Returns", 3, False)


def test_piped_numbers_mean_the_picks_as_they_were_printed(stars):
    output = run(input="what should I watch\nrate 1 4\nrate 2 3\n").stdout
    printed = [row.split(None, 1)[1].split("  ")[0] for row in output.splitlines() if "  ★" in row]
    assert stars() == {printed[0]: 4, printed[1]: 3}


def test_profiles_are_separate(stars):
    run("--profile", "sam", "say", "alien 5")
    assert (stars(), stars("sam")) == ({}, {"Alien (1979)": 5})


@pytest.mark.parametrize("arguments", [("say", "alien 12"), ("--profile", "../x", "ratings")])
def test_errors_go_to_standard_error_with_a_failing_status(arguments):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr


def test_a_damaged_profile_fails_once_and_is_offered_until_restored(stars):
    run("say", "alien 5")
    Profile().path.write_text("")
    first = run("ratings", "--json")
    assert (first.exit_code, first.stdout) == (1, "")
    assert "/restore" in run("ratings").stderr
    run("say", "/restore")
    assert stars() == {"Alien (1979)": 5}


def test_shell_completion_lists_the_commands():
    asking = {
        "_RECSYS_TUI_COMPLETE": "bash_complete",
        "COMP_WORDS": "recsys-tui p",
        "COMP_CWORD": "1",
    }
    assert "picks" in run(env=asking, prog_name="recsys-tui").stdout


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([*COMMAND, "picks"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert result.stderr == b""


def test_the_chat_in_a_real_terminal(stars):
    with Terminal(COMMAND, 80, 24) as terminal:
        terminal.until("Popular picks")
        terminal.send(f"{TASTE}\r")
        terminal.until("personal picks")
        terminal.send("\x03")
        assert terminal.finish() == 0
    assert len(stars()) == 4


def test_say_as_json_has_the_picks_and_what_was_stored():
    run("say", "heat 4")
    answer = json.loads(run("say", "alien 5, show me a comedy", "--json").stdout)
    assert [(each["title"], each["stars"]) for each in answer["stored"]] == [("Alien", 5)]
    assert len(answer["picks"]) == 10 and answer["picks"][0]["title"] in answer["text"]
    assert json.loads(run("say", "--json", "toy story 3").stdout)["asks"] is True


def test_undo_and_redo_work_from_a_shell(stars):
    for message, count in ("alien 5", 1), ("undo", 0), ("redo", 1):
        run("say", message)
        assert len(stars()) == count


def test_a_profile_is_deleted_only_after_a_yes(stars, home):
    run("--profile", "sam", "say", "alien 5")
    assert run("delete-profile", "sam", input="n\n").exit_code == 1 and stars("sam")
    run("delete-profile", "sam", input="y\n")
    assert not any("Alien" in path.read_text() for path in (home / "profiles").iterdir())


@pytest.mark.parametrize(
    ("words", "status"),
    [
        pytest.param(
            "ratings >/dev/full",
            1,
            marks=pytest.mark.skipif(sys.platform != "linux", reason="/dev/full"),
        ),
        ("<&-", 0),
        ("ratings >&-", 0),
        ("export loop.json --overwrite", 1),
        ("library build loop.json --omdb loop.json", 1),
    ],
)
def test_a_broken_stream_or_path_gives_no_traceback(words, status, tmp_path):
    (tmp_path / "loop.json").symlink_to("loop.json")
    command = f"{shlex.join(COMMAND)} {words}"
    result = subprocess.run(command, shell=True, cwd=tmp_path, stderr=subprocess.PIPE, text=True)
    assert result.returncode == status
    assert len(result.stderr.strip().splitlines()) == status


def test_sigterm_puts_the_terminal_back():
    with Terminal(COMMAND, 80, 24) as terminal:
        terminal.until("Popular picks")
        terminal.process.terminate()
        assert terminal.finish() == 128 + signal.SIGTERM
        assert b"\x1b[?1049l" in terminal.output


def test_the_chat_ends_when_its_terminal_goes_without_a_signal():
    with Terminal(COMMAND, 80, 24) as terminal:
        terminal.until("Popular picks")
        terminal.hang_up()
        assert terminal.process.wait(20) is not None
