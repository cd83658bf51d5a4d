"""A folder of videos makes the `owned` list."""

import pytest

from recsys_tui.errors import UserError
from recsys_tui.exchange import import_history

NFO = "<movie><title>Rear Window</title><year>1954</year></movie>\nhttps://example.org/1"


@pytest.fixture
def shelve(tmp_path, matches):
    """Add these files, and import the folder. Gives each owned film's path within it."""
    root = tmp_path / "Films"

    def shelve(*names, gone=()):
        for name in names:
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(NFO if name.endswith(".nfo") else "")
        for name in gone:
            (root / name).unlink()
        import_history(root, matches)
        return {str(e): e.path.removeprefix(f"{root}/") for e, _ in matches if e.is_on("owned")}

    return shelve


@pytest.mark.parametrize(
    ("name", "film"),
    [
        ("Heat.1995.1080p.BluRay.x264-GRP.mkv", "Heat (1995)"),
        ("Blade.Runner.2049.2017.2160p.UHD.mkv", "Blade Runner 2049 (2017)"),
        ("Blade Runner 2049.mp4", "Blade Runner 2049 (2017)"),
        ("1917.mkv", "1917 (2019)"),
        ("Charlotte's Web (1973) {edition-Extended}.avi", "Charlotte's Web (1973)"),
        ("Amélie.2001.FRENCH.DVDRip.cd1.avi", "Amélie (2001)"),
        ("Jaws.720p.BluRay.mkv", "Jaws (1975)"),
        ("Psycho (1998)/Psycho.mkv", "Psycho (1998)"),
        ("Psycho.1998.REMASTERED.x264-GRP/grp-psy.mkv", "Psycho (1998)"),
        ("Shorts/The Big Short (2015).mkv", "The Big Short (2015)"),
        ("Not Yet Listed (2021) [imdbid-tt9999999].mkv", "Not Yet Listed (2021)"),
    ],
)
def test_a_film_is_named_by_its_file_or_folder(name, film, shelve):
    assert shelve(name) == {film: name}


def test_an_nfo_outranks_the_name_and_a_disc_is_one_film(shelve):
    assert shelve("a/Alien.mkv", "a/movie.nfo", "Fargo (1996)/VIDEO_TS/VTS_01_1.VOB") == {
        "Rear Window (1954)": "a/Alien.mkv",
        "Fargo (1996)": "Fargo (1996)",
    }


def test_episodes_samples_and_extras_are_left_out(shelve, matches):
    others = (
        *("Fargo.S01E02.720p.mkv", "Fargo/Season 1/Alien.mkv", "[Sub] Akira - 05 [1080p].mkv"),
        *("Heat (1995)/sample.mkv", "Heat (1995)/Extras/Jaws.mkv", "Heat (1995)/Shorts/Bao.mkv"),
        *("Jaws (1975)-trailer.mp4", "IMG_1234.mov", "._Alien (1979).mkv", "Alien (1979).srt"),
    )
    assert shelve("Heat (1995)/Heat.mkv", *others) == {"Heat (1995)": "Heat (1995)/Heat.mkv"}
    assert not any(entry.seen for entry, _ in matches)


def test_importing_again_follows_additions_moves_and_removals(shelve, bring, said):
    bring("Title,Rating\nJaws,4")
    first = shelve("Alien (1979).mkv", "4K/Alien (1979).mkv", "Jaws (1975).mkv", "Heat (1995).mkv")
    (spare,) = {"Alien (1979).mkv", "4K/Alien (1979).mkv"} - {first["Alien (1979)"]}
    gone = (first["Alien (1979)"], "Jaws (1975).mkv", "Heat (1995).mkv")
    assert shelve("Fargo (1996).mkv", "crime/Heat (1995).mkv", gone=gone) == {
        "Alien (1979)": spare,
        "Heat (1995)": "crime/Heat (1995).mkv",
        "Fargo (1996)": "Fargo (1996).mkv",
    }
    assert said()["Jaws (1975)"] == 4


def test_a_folder_of_episodes_alone_fails(shelve):
    with pytest.raises(UserError, match="Nothing was imported"):
        shelve("Fargo.S01E01.mkv")


def test_an_unmounted_drive_takes_nothing_off(shelve, matches):
    shelve("Alien (1979).mkv")
    with pytest.raises(UserError, match="folder of videos"):
        shelve(gone=["Alien (1979).mkv"])
    assert matches.profile.list_names == ["owned"]
