import datetime

from recsys_tui import Chat, Taste

END_OF_2005 = datetime.date(2005, 12, 31)


def test_a_chat_keeps_what_it_is_told_in_memory_alone(library, home):
    chat = Chat(library, today=END_OF_2005)
    reply = chat.say("loved Heat")
    assert ("Heat (1995) ★5" in reply.text, list(reply.picks), reply.asks) == (True, [], False)
    assert [(e["title"], e["stars"], e["date"]) for e in chat.ratings()] == [
        ("Heat", 5, "2005-12-31")
    ]
    for message in ("/profile sam", f"/export {home}/x.json", "/library get"):
        assert "in memory" in chat.say(message).text
    assert "No browser here" in chat.say("/browser heat").text
    assert [path.name for path in home.iterdir()] == ["libraries"]
    assert "Undid" in chat.say("undo").text and chat.ratings() == []


def test_a_reply_holds_its_picks_and_its_question(library):
    chat = Chat(library, today=END_OF_2005)
    reply = chat.say("something recent")
    assert len(reply.picks) == 10
    assert all(
        1997 <= pick.film.year <= 2005 and str(pick.film) in reply.text for pick in reply.picks
    )
    assert chat.say("toy story 3").asks


def test_a_taste_picks_nothing_seen_or_from_a_later_year(library, film):
    taste = Taste(library, today=datetime.date(1980, 1, 1))
    first = taste.picks(1)[0].film
    taste.see(first, date=datetime.date(1979, 5, 1))
    picks = [pick.film for pick in taste.picks(50)]
    assert first not in picks and max(each.year for each in picks) <= 1980


def test_seeing_a_film_again_keeps_its_rating(library, film):
    taste = Taste(library)
    taste.rate(film("Alien"), 5, date=END_OF_2005)
    taste.see(film("Alien"))
    assert taste.rated == 1
