import json


def test_a_dropped_path_is_imported_and_one_undo_reverts_it(chat, stars, tmp_path):
    path = tmp_path / "my  films.csv"
    path.write_text("Title,Year,Rating\nAlien,1979,4\nHeat,1995,5\n")
    for dropped in (f"'{path}'", str(path).replace(" ", "\\ "), path.as_uri(), f"import {path}"):
        chat(dropped)
        assert stars() == {"Alien (1979)": 4, "Heat (1995)": 5}
        chat("undo")
        assert stars() == {}


def test_an_ambiguous_file_asks(chat, stored, tmp_path):
    path = tmp_path / "films.csv"
    path.write_text("Title,Year\nAlien,1979\n")
    assert "2 Films I want to see" in chat(f"/import {path}")
    chat("2")
    assert stored()["Alien (1979)"].watchlist


def test_review_settles_an_ambiguous_title_and_corrects_a_match(chat, stars, film, tmp_path):
    path = tmp_path / "films.json"
    path.write_text(json.dumps({"Solaris": 4, "Psycho": 2}))
    chat(f"/import {path}")
    assert [entry.title for entry in chat.listed("/review")] == ["Psycho", "Solaris"]

    place = chat.listed("/match solaris").index(film("Solaris", 1972))
    chat.act(chat.reply.page.rows[place].intent)
    chat("/match psycho 1960 to psycho 1998", f"/import {path}")
    assert stars() == {"Solaris (1972)": 4, "Psycho (1998)": 2}


def test_an_export_replaces_a_file_only_when_told_to(fan, tmp_path):
    path = tmp_path / "films.csv"
    path.write_text("precious")
    assert "Replace" in fan(f"/export {path}")
    assert path.read_text() == "precious"
    fan("yes")
    assert "Blade Runner" in path.read_text()


def test_the_full_library_is_offered_with_its_terms_before_any_download(chat):
    assert "MovieLens" in chat("/library get")
    assert chat.reply.asks
    assert "Left as it was" in chat("no")
    assert "has not been built" in chat("/library use full")


def test_a_loose_match_is_listed_and_one_command_rejects_it(chat, stored, film, tmp_path):
    path = tmp_path / "films.csv"
    path.write_text("Title,Year,Rating\nWhiplash,2013,3\nAlien,1979,4\n")
    assert "Whiplash (2013) → Whiplash (2014)" in chat(f"/import {path}")
    assert list(chat.listed("/review")) == [film("Whiplash", 2014)]
    chat("/unmatch whiplash")
    assert set(stored()) == {"Whiplash (2013)", "Alien (1979)"}


def test_a_doubtful_column_is_chosen_from_previews(chat, stars, tmp_path):
    path = tmp_path / "films.csv"
    path.write_text("Film,Sam,Ann\nAlien,4,2\n")
    assert "2 Column “Ann” · Alien ★2" in chat(f"/import {path}")
    chat("2")
    assert stars() == {"Alien (1979)": 2}


def test_a_file_can_go_onto_a_list(chat, stored, tmp_path):
    path = tmp_path / "watched.txt"
    path.write_text("Alien\n")
    chat(f"/import {path} as Film club")
    assert stored()["Alien (1979)"].said() == (("lists", ("Film club",)),)
