"""Show that nothing acknowledged is lost, and no traceback is shown, under the slow faults.

    python -m scripts.faults

Unix only. The full disk is a small tmpfs, so that check needs root and is skipped without it.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.terminal import Terminal
from recsys_tui.profile import Entry, Profile

COMMAND = [sys.executable, "-m", "recsys_tui"]
NOBODY = 65534


def run(*arguments, command=COMMAND):
    result = subprocess.run([*command, *arguments], capture_output=True, text=True)
    assert "Traceback" not in result.stderr, result.stderr
    return result


def titles():
    return {item["title"] for item in json.loads(run("ratings", "--json").stdout)}


def write_forever(name, receipts):
    profile = Profile()
    for number in range(10**6):
        with profile.changing("a rating") as change:
            change.put(Entry(f"Round-{name}-write-{number}", stars=4))
        os.write(receipts, f"Round-{name}-write-{number}\n".encode())


def kills(_):
    acknowledged, chance = set(), random.Random(0)
    with Profile().changing("a large profile") as change:
        for number in range(3000):
            change.put(Entry(f"Film {number}", stars=3))
    for round_number in range(200):
        reader, writer = os.pipe()
        if not (child := os.fork()):
            write_forever(round_number, writer)
        os.close(writer)
        with os.fdopen(reader) as receipts:
            acknowledged.add(receipts.readline().strip())  # from here on it does nothing but write
            time.sleep(chance.uniform(0, 0.03))
            os.kill(child, 9)
            os.waitpid(child, 0)
            acknowledged.update(receipts.read().split())
    assert acknowledged <= titles()
    assert not list(Profile().path.parent.glob("*damaged*"))
    return f"200 kills, {len(acknowledged)} acknowledged writes, none lost"


def writers(_):
    picks = json.loads(run("picks", "-n", "20", "--json").stdout)
    messages = [f"{pick['title']} ({pick['year']}) 4" for pick in picks]
    running = [subprocess.Popen([*COMMAND, "say", m], stdout=subprocess.DEVNULL) for m in messages]
    assert [process.wait() for process in running] == [0] * 20
    assert titles() == {pick["title"] for pick in picks}
    return "20 writers at once, 20 ratings"


def full_disk(home):
    mount = ["mount", "-t", "tmpfs", "-o", "size=256k", "tmpfs", home]
    if subprocess.run(mount, capture_output=True).returncode:
        return "skipped: could not mount a tmpfs"
    try:
        assert run("say", "alien 5").returncode == 0  # too small even for the library's arrays
        subprocess.run(["dd", "if=/dev/zero", f"of={home}/filler"], capture_output=True)
        failed = run("say", "heat 4")
        assert (failed.returncode, failed.stdout) == (1, "") and "Not saved" in failed.stderr
        with Terminal(COMMAND) as chat:
            chat.until("Popular picks")
            chat.send("heat 4\r")
            chat.until("Not saved")
        assert titles() == {"Alien"}
    finally:
        subprocess.run(["umount", home], check=True)
    return "the save is shown as failed, in a command and in the chat; the profile is whole"


def read_only_home(home):
    run("say", "alien 5")
    for path in [home, *home.rglob("*")]:
        path.chmod(0o555 if path.is_dir() else 0o444)
    # Root may write anywhere, so it gives up its rights once the program is loaded.
    drop = f"import os; os.geteuid() or os.setuid({NOBODY})"
    start = "from recsys_tui.cli import main, plain, opening; import filelock, rapidfuzz.process"
    start += ", recsys_tui.nlu.parser"
    command = [sys.executable, "-c", f"{start}; {drop}; main()"]
    assert "Alien" in run("ratings", command=command).stdout
    assert "Not saved" in run("say", "heat 4", command=command).stderr
    for path in [home, *home.rglob("*")]:
        path.chmod(0o700)
    return "it still reads, and a save is shown as failed"


def damaged_library(home):
    expected = run("picks").stdout
    chance = random.Random(0)
    for damage in (b"", b"\x93NUMPY", None):
        victim = chance.choice(sorted(home.glob("libraries/bundled/*/*")))
        victim.write_bytes(chance.randbytes(victim.stat().st_size) if damage is None else damage)
        assert run("picks").stdout == expected
    return "rebuilt, with the same picks"


def main():
    for fault in (kills, writers, full_disk, read_only_home, damaged_library):
        with tempfile.TemporaryDirectory() as home:
            os.environ["RECSYS_TUI_HOME"] = home
            print(f"{fault.__name__.replace('_', ' ')}: {fault(Path(home))}", flush=True)


if __name__ == "__main__":
    main()
