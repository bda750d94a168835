"""What a site does with each request and message. These tests share one, for speed."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from websockets.exceptions import InvalidStatus

import kingdoms
from tests.server.support import EXAMPLES, RULES, defining, eventually, finish, mounted

CARD = re.compile(r"Z\d\dQ")
TUNNEL = "https://friends.example"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("server")


@pytest.fixture(scope="module")
def shared(folder):
    limits = {"spectators": 2, "pages_a_seat": 2, "rematches": 1, "actions": 30}
    files = RULES, EXAMPLES / "auction.py"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PONDER_FOLDER", str(folder))
        with mounted(folder / "games.db", *files, urls=[TUNNEL], **limits) as server:
            yield server


@pytest.fixture
def server(shared):
    with shared.sockets:
        yield shared


def stored(folder, query, *values):
    with closing(sqlite3.connect(folder / "games.db")) as connection, connection:
        return connection.execute(query, values).fetchall()


def record(folder, id):
    return json.loads(stored(folder, "SELECT record FROM tables WHERE id = ?", id)[0][0])


def cards(guest):
    return {*CARD.findall(" ".join(guest.heard))}


def test_each_page_hears_of_its_own_cards_and_token_alone(server, folder):
    id = server.table()
    watcher, ann = server.guest(id), server.guest(id).sit("Ann")
    assert (ann.room["you"], cards(ann)) == (0, set())  # or she could try each seat in turn
    assert ann.play("shed Z10Q")["rule"] == ann.ask("pick", words=[])["rule"] == "not-begun"
    bo = server.guest(id).sit("Bo")
    hands = [{*CARD.findall(" ".join(g.sync().position["clickable"]))} for g in (ann, bo)]
    played = {ann.moves[0].split()[1]}
    ann.play()
    assert cards(watcher.sync()) == played
    assert (cards(ann), len(hands[0])) == (hands[0], 2)
    assert cards(bo.sync()) == played | {*bo.position["clickable"]}
    everything = "".join(each.read_text("latin-1") for each in folder.glob("games.db*"))
    for guest, others in (ann, [bo, watcher]), (bo, [ann, watcher]):
        assert guest.token not in everything + "".join(t for g in others for t in g.heard)
    assert server.key not in everything
    assert "token" not in json.dumps(server.listed(id))
    for path in f"tables/{id}/record", f"tables/{id}/replay":
        assert server.request("GET", path).status == 403
    assert server.host("GET", f"tables/{id}/record")["rule"] == "not-over"


def test_the_link_gives_no_seat_s_rights(server):
    ann, bo = server.seated()
    other, _ = server.seated()
    for token in None, other.token, "\ud800":
        stranger = server.guest(ann.id, token)
        assert (stranger.room["you"], stranger.moves) == (None, [])
        for do in "play", "pick", "leave", "stand", "return", "rate", "rematch":
            assert stranger.ask(do, move=ann.moves[0], step=0, seat=0)["rule"] == "spectator"
        assert stranger.ask("sit", name="Eve", seat=0)["rule"] == "seat-taken"
        stranger.socket.close()
        ann.until(lambda: ann.room["spectators"]).until(lambda: not ann.room["spectators"])
    refusal = bo.play(ann.moves[0])
    assert (refusal["rule"], refusal["text"]) == ("not-your-turn", "It is Ann's turn, not Bo's.")


def test_only_the_key_opens_the_host_s_requests(server):
    ann, _ = server.seated()
    paths = ["GET choices", "GET tables", "POST tables", "GET results", "POST results/a/playtest"]
    paths += [
        f"DELETE tables/{ann.id}",
        f"POST tables/{ann.id}/seats",
        f"GET tables/{ann.id}/record",
    ]
    for method, path in map(str.split, paths):
        for headers in {}, {"Authorization": f"Bearer {ann.token}"}:
            assert server.request(method, f"host/{path}", **headers).status == 403
    assert server.key not in server.request("GET", "").text


def test_other_sites_are_kept_out_and_friends_let_in(server):
    def status(**headers):
        return server.request("GET", "", **headers).status

    for host in "localhost:1", "192.168.1.9:8000", "[::1]:8000", "FRIENDS.example":
        assert status(Host=host) == status(Host=host, Origin=f"http://{host}") == 200
    assert status(Origin=TUNNEL) == 200  # through a tunnel that gives our own name as the Host
    for host in "evil.example", "127.0.0.1.evil.example", "evil.example@127.0.0.1", "[", "":
        assert status(Host=host) == 403
    for origin in "null", "http://127.0.0.1:1", f"{TUNNEL}.evil.example":
        assert status(Origin=origin) == 403
    assert "--url" in server.request("GET", "", Host="<b>", Accept="text/html").text
    assert "<b>" not in server.request("GET", "", Host="<b>", Accept="text/html").text
    with pytest.raises(InvalidStatus, match="403"):
        server.socket(server.table(), origin="https://evil.example")


def test_pages_may_load_the_site_s_own_files_alone(server):
    for path in "", f"tables/{server.table()}":
        response = server.request("GET", path)
        policy = response.headers["Content-Security-Policy"]
        assert {*re.findall(r"'.*?'|\S*[:*]\S*", policy)} == {"'none'", "'self'"}
        files = re.findall(r'(?:src|href)="(?:\.\./)?(.*?)"', response.text)
        assert {server.request("GET", file).status for file in files} == {200}
    for path in "static/table/showing.py", "static/../site.py", "tables/nothing", "tables/%ff":
        assert server.request("GET", path).status == 404


@pytest.mark.parametrize(
    ("order", "words"),
    [
        ({"options": {"seed": 1}}, "no option 'seed'"),
        ({"options": {"setup": {}}}, "plain values"),
        ({"rules": "conquest", "options": {"map": "name: x"}}, "no option 'map'"),
        ({"options": {"note": "../notes.txt"}}, "-o note="),
        ({"rules": "kingdomino", "options": {"size": 10**6}}, "from 3 to 9"),
        ({"rules": "this"}, "No game or variant"),
        ({"rules": "\ud800"}, "No game or variant"),
        ({"seats": ["human", "saved.json"]}, "A seat is human, random"),
        ({"seats": ["human", "mcts:seconds=999"]}, "A seat is human, random"),
        ({"seats": ["random", "random"]}, "needs a person"),
        ({"seats": ["human"] * 5}, "players"),
        ({"seats": [1]}, "must be text"),
        ({"clock": 0}, "from 1 to 3,600"),
        ({"rules": "x" * 20_000}, "16,000 bytes"),
    ],
)
def test_a_browser_chooses_neither_the_deal_nor_a_file_nor_the_effort(server, order, words):
    usual = {"rules": "shed", "seats": ["human", "human"]}
    assert words in server.host("POST", "tables", usual | order)["text"]


def test_bad_messages_are_refused_and_the_socket_stays(server):
    guest = server.guest(server.table())
    for text in "", "[]", "[" * 9000, b"\xff", '{"do": 1}', '{"do": "\\ud800"}', '{"id": "a"}':
        guest.socket.send(text)
        assert guest.answer()["rule"] == "unreadable"
    assert guest.ask("sit", name="x" * 20_000)["rule"] == "too-long"
    assert guest.ask("sit", name="x" * 31, id=7)["id"] == 7
    assert guest.ask("sit", name=" \t")["rule"] == "no-name"
    guest.sit("<b>\ud800\x1b\nA")
    assert guest.room["seats"][0]["name"] == "<b>?? A"
    assert guest.ask("sit", name="Again")["rule"] == "seated"
    other = server.guest(guest.id)
    assert other.ask("sit", name="<B>?? a")["rule"] == "name-taken"
    assert "<b>" not in other.sit("Bo").position["svg"]
    assert guest.sync().play("shed \ud800")["type"] == "refused"
    assert guest.ask("pick", words=[1])["rule"] == "unreadable"


def test_a_double_click_plays_once_even_if_it_is_legal_twice(server, folder):
    ann, _ = server.seated("resting")
    pages = [ann, server.guest(ann.id, ann.token)]
    for page in pages * 4:
        page.socket.send(json.dumps({"do": "play", "move": "rest", "step": 0}))
    rules = [page.answer().get("rule") for page in pages * 4]
    assert (rules.count("stale"), record(folder, ann.id)["actions"]) == (7, ["rest"])
    assert ann.ask("play", move="rest", step=2)["rule"] == "stale"


def test_sealed_answers_share_a_step_but_do_not_carry_over(server):
    ann, bo, cy = server.seated("auction", ["human"] * 3)
    choice = ann.position["choice"]
    assert cy.do("pick", words=[])["picked"]["fitting"] == cy.moves
    cy.do("play", move="bid 7", step=0)
    assert (ann.sync().position["choice"], ann.position["waiting"]) == (choice, [0, 1])
    assert ann.events[-1]["text"] == "Cy has chosen."
    for guest in bo, ann:
        guest.do("play", move="bid 1", step=0)
    assert {g.ask("play", move="bid 1", step=0)["rule"] for g in (ann, bo, cy)} == {"stale"}


def test_a_page_that_comes_back_is_told_the_same_story(server):
    ann, bo = server.seated("kingdomino")
    for _ in range(3):
        for guest in ann, bo:
            if guest.sync().moves:
                guest.play()
    ann.sync()
    for guest in ann, bo:
        guest.socket.close()
    eventually(lambda: ann.id not in server.site.lobby.rooms)
    again = server.guest(ann.id, ann.token)
    assert again.events == ann.events
    assert (again.position["svg"], again.moves) == (ann.position["svg"], ann.moves)


def test_a_move_that_cannot_be_stored_is_neither_played_nor_shown(server, folder):
    ann, bo = server.seated()
    stored(folder, "UPDATE tables SET version = version + 1 WHERE id = ?", ann.id)
    assert ann.play()["rule"] == "not-stored"
    assert (bo.sync().position["step"], record(folder, ann.id)["actions"]) == (0, [])
    stored(folder, "UPDATE tables SET version = version - 1 WHERE id = ?", ann.id)
    ann.play(ann.moves[1])
    assert record(folder, ann.id)["actions"][0].split()[1] in bo.sync().events[-1]["text"]


def test_a_thinking_bot_delays_no_other_table_nor_its_bots(server, folder):
    (ann,) = server.seated("shed", ["ponderer", "human"], options={"note": "go"})
    finish(*server.seated("shed", ["random", "human"]))
    assert ann.sync().position["step"] == 0
    (folder / "go").touch()
    assert ann.until(lambda: ann.moves).events[-1]["text"].startswith("Ponderer bot")


def test_a_bot_that_fails_plays_at_random_and_the_host_is_told(server):
    (ann,) = finish(*server.seated("shed", ["human", "blunderer"]))
    assert "shed nothing" in server.listed(ann.id)["trouble"]["detail"]


def test_a_bot_s_illegal_try_shows_its_card_to_the_host_alone(server):
    (ann,) = server.seated("shed", ["looker", "human"])
    assert ann.until(lambda: ann.moves or ann.room["trouble"]).room["trouble"] is None
    assert "You have no" in server.listed(ann.id)["trouble"]["detail"]


def test_a_game_that_the_deal_ends_is_over(server):
    ann, _ = server.seated("natural")
    assert (ann.room["status"], ann.room["outcome"][:8]) == ("over", "Ann wins")


def test_a_seat_s_other_page_hears_of_its_review(server):
    ann, bo = finish(*server.seated())
    other = server.guest(ann.id, ann.token)
    ann.do("rate", rating=4, comment="Good")
    assert (other.sync().review["comment"], bo.sync().review) == ("Good", None)


def test_a_rematch_that_the_host_has_deleted_is_set_again(server):
    ann, _ = finish(*server.seated())
    server.host("DELETE", f"tables/{ann.do('rematch')['rematch']}")
    assert server.guest(ann.do("rematch")["rematch"], ann.token).room["you"] == 0


def test_a_rule_that_raises_tells_no_secret_and_the_game_goes_on(server):
    ann, bo = server.seated("mishaps")
    assert re.fullmatch(r".* KeyError at line \d+ of rules.py\.", ann.play("trip")["text"])
    assert CARD.search(server.listed(ann.id)["trouble"]["detail"])
    ann.play(f"shed {ann.position['clickable'][0]}")
    assert bo.sync().position["step"] == 1


def test_the_clock_hands_a_seat_to_a_bot_until_its_person_is_back(server):
    ann, bo = server.seated(clock=1)
    assert [bool(seat["secondsLeft"]) for seat in bo.room["seats"]] == [True, False]
    ann.socket.close()
    bo.until(lambda: bo.position["step"])
    ann = server.guest(ann.id, ann.token)
    assert ann.room["seats"][0]["isAway"]
    ann.do("return")
    assert not ann.room["seats"][0]["isAway"]


def test_the_others_play_on_without_a_seat_that_leaves(server):
    ann, bo, cy = server.seated("shed+match", ["human"] * 3, options={"match_games": 2})
    bo.do("leave")
    assert bo.ask("leave")["rule"] == "has-left"
    bo.socket.close()
    finish(ann.until(lambda: not ann.room["seats"][1]["isHere"]), cy)
    seats = server.listed(ann.do("rematch")["rematch"])["seats"]
    assert [seat["isOpen"] for seat in seats] == [False, True, False]
    assert ann.room["seats"][1]["hasLeft"]
    assert (
        json.loads(server.request("GET", f"tables/{ann.id}/record").text)["outcome"]["ranks"][1]
        == 3
    )


def test_the_host_opens_a_seat_or_gives_it_to_a_bot(server):
    ann, bo = server.seated()
    server.host("POST", f"tables/{ann.id}/seats", {"seat": 0, "player": "human"})
    assert (ann.sync().room["you"], ann.moves) == (None, [])
    assert server.guest(ann.id).sit("Cy").moves
    change = f"tables/{ann.id}/seats"
    assert server.host("POST", change, {"seat": 0, "player": "a.json"})["rule"] == "bad-seat"
    server.host("POST", change, {"seat": 0, "player": "random"})
    bo.until(lambda: bo.moves)
    server.host("DELETE", f"tables/{ann.id}")
    assert bo.until(lambda: bo.closed).closed["rule"] == server.guest(ann.id).closed["rule"]


def test_spectators_cannot_crowd_out_a_player_and_a_table_has_a_length(server):
    ann, _ = server.seated("resting")
    closes = [server.guest(ann.id).closed for _ in range(3)]
    assert [closed and closed["rule"] for closed in closes] == [None, None, "table-full"]
    *_, last = [server.guest(ann.id, ann.token) for _ in range(2)]
    assert ann.until(lambda: ann.closed).closed["rule"] == "replaced"
    assert [last.play("rest").get("rule") for _ in range(31)] == [None] * 30 + ["too-long"]
    last.do("leave")


def test_a_match_shows_how_each_game_ended(server):
    ann, bo = server.seated("shed+match")
    for guest in ann, bo, ann, bo:
        guest.sync().play()
    ended, rows = ann.sync().position["ended"], ann.position["standings"]["rows"]
    scores = [row["scores"][0] for row in rows]
    assert (ended["game"], sorted(row["count"] for row in rows)) == (1, ["0", "1"])
    assert all(score in ended["outcome"] and f"Z{score}Q" in ended["svg"] for score in scores)
    assert server.guest(ann.id, ann.token).position["ended"] == ended


def test_after_the_game_come_the_record_the_replay_the_reviews_and_a_rematch(server, tmp_path):
    ann, bo = server.seated("resting", options={"note": "counted"})
    assert ann.ask("rate", rating=5)["rule"] == ann.ask("rematch")["rule"] == "not-over"
    ann.play("rest")
    while not ann.sync().position["outcome"]:
        mover = ann if ann.moves else bo.sync()
        mover.play(f"shed {mover.position['clickable'][0]}")
    with defining(RULES):
        game = kingdoms.loads(server.request("GET", f"tables/{ann.id}/record").text)
    assert kingdoms.Names(["Ann", "Bo"]).text(game.outcome) == ann.room["outcome"]
    told = map(kingdoms.Names(["Ann", "Bo"]).text, game.events(0))
    assert [event["text"] for event in ann.events] == [*told]
    assert "nothing hidden" in server.request("GET", f"tables/{ann.id}/replay").text
    assert ann.ask("rate", rating=6)["rule"] == "unreadable"
    for rating in 2, 4:
        ann.do("rate", rating=rating, comment="Too <i>short</i>\r\n\ud800")
    assert server.guest(ann.id, ann.token).sync().review["rating"] == 4

    def counted():
        groups = server.host("GET", "results")["groups"]
        return [g for g in groups if "counted" in g["title"] and g["rows"]]

    (group,) = eventually(counted)
    people = {row["label"]: row["cells"][0][0] for row in group["rows"]}
    assert (people["Times a game that “rest” was played"], people["Actions a game"]) == ("1", "5")
    assert people["Games in which the rule changed a choice or the result"] == "100%"
    assert people["Score of seat 1"] == str(game.outcome.scores[1])
    assert group["ratings"] == [0, 0, 0, 1, 0]
    assert [each["comment"] for each in group["comments"]] == ["Too <i>short</i>\n?"]

    id = ann.do("rematch")["rematch"]
    assert bo.do("rematch")["rematch"] == bo.room["rematch"] == id
    first = server.guest(id, ann.token)
    assert first.room["status"] == "waiting"
    assert server.guest(id).ask("sit", name="Eve")["rule"] == "seat-taken"
    second = server.guest(id, bo.token)
    assert (first.sync().room["status"], second.room["you"]) == ("playing", 1)
    second.do("leave")
    assert first.ask("rematch")["rule"] == "too-many-tables"


def test_tables_leave_memory_when_their_pages_have_gone(server):
    finish(*server.seated())
    server.sockets.close()
    lobby = server.site.lobby
    eventually(lambda: not (lobby.rooms or lobby.pages))
    eventually(lambda: not any(worker.tables for worker in lobby.house.dealers._workers))


def test_the_reference_has_every_refusal_and_request():
    source = Path(kingdoms.__file__).with_name("server")
    code = "".join(path.read_text(encoding="utf-8") for path in source.glob("*.py"))
    page = (EXAMPLES.parent / "reference" / "server.md").read_text(encoding="utf-8")
    names = re.findall(r'(?:Refused|Fault)\(\s*"([\w-]+)"|"(\w+)": _\w+,', code)
    assert {"".join(name) for name in names} - {*re.findall(r"`([\w-]+)`", page)} == set()
