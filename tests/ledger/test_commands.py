from concurrent.futures import ThreadPoolExecutor

from sqlalchemy import event, update

from core.ledger.entries import read_entry
from store.tables.ledger import ClaimRow
from tests.support.integrity import paper
from tests.support.ledger import TEA, statuses, vote
from workers.pipeline.ledger.browsing import list_claims
from workers.pipeline.ledger.entering import enter

RCT = ("--design", "rct", "--quality", "moderate")
LAB = "Ada Quill [University of Tarn]"


def tallies(claims):
    return {each["id"]: (each["score"], each["counted"]) for each in claims.listed()}


def test_adding_replaces_a_sources_vote_and_the_history_shows_how_the_state_moved(claims):
    claims.do("add", *TEA.values(), "--source", "10.5555/a", "--stance", "supports", *RCT, "--by", "Di")
    claims.do("add", "Green tea", "raises", "blood pressure", "--source", "b", "--stance", "supports", *RCT)
    assert "replaced: 1" in claims.do("add", 1, "--source", "B", "--stance", "supports", *RCT).out
    claim = claims.show()
    assert [(point["state"], point["source"]) for point in claim["history"]] == [
        ("insufficient", "10.5555/a"),
        ("contested", "b"),
        ("strong-support", "b"),
    ]
    assert (claim["lines"][0]["appraisal"]["made_by"], claim["lines"][0]["appraisal"]["by"]) == ("person", "Di")


def test_show_lays_out_the_arithmetic_and_obeys_no_text(claims):
    claims.load(vote("a", authors=LAB, note="[red]\x9b2J"), vote("b", authors=LAB), vote("c", "contradicts", "animal"))
    out = claims.do("show", 1).out
    for expected in ("rct 5 x moderate 1 / sqrt(2)", "3.536", "Score = 5.071 / 9.071 = +0.559", "[red]\ufffd2J"):
        assert expected in out
    assert "same senior author: Ada Quill, by name and affiliation" in out
    assert "no medical advice" in out


def test_list_filters_and_pages(claims, either_database):
    claims.load(vote("a"), vote("b", industry=True), vote("c", object="tumours"), vote("d", subject="100% cocoa"))
    for arguments, expected in [
        (("TUMORS",), [2]),
        (("tea", "pressure"), [1]),
        (("%",), [3]),
        (("--state", "insufficient"), [2, 3]),
        (("--flag", "industry-funding"), [1]),
        (("--after", 1, "--limit", 1), [2]),
    ]:
        assert [each["id"] for each in claims.listed(*arguments)] == expected
    assert "--after 2" in claims.do("list", "--limit", 2).err


def test_exclusions_come_from_a_closed_list_and_can_be_undone(claims):
    claims.load(vote("a"), vote("b", "contradicts"))
    assert "is not one of off-topic" in claims.refused("exclude", 1, "b", "--reason", "weak")
    claims.do("exclude", 1, "b", "--reason", "non-independent")
    claims.do("exclude", 1, "10.5555/seen", "--reason", "off-topic")
    assert statuses(claims.show()) == {"a": "counted", "b": "excluded", "10.5555/seen": "excluded"}
    claims.do("exclude", 1, "b", "--undo")
    assert tallies(claims) == {1: (0, 2)}


def test_a_ruling_on_two_sources_reaches_every_claim(claims):
    claims.load(*(vote(name, authors=LAB, object=what) for name in "ab" for what in ("pulse", "weight")))
    for ruling, expected in [("--apart", (2, 2)), ("--same-work", (1, 1)), ("--undo", (1, 2))]:
        claims.do("group", "a", "b", ruling)
        assert [(each["groups"], each["counted"]) for each in claims.listed()] == [expected] * 2


def test_an_overlap_is_read_from_the_reviews_table_and_applied_once_confirmed(claims, tmp_path):
    path = tmp_path / "review.md"
    path.write_text(
        paper(
            "Thorn found the same [2].\n\nTable 1. Included studies\n\n| Study | N |\n|-|-|\n| Quill [1] | 40 |",
            ["Quill A. Tea at night. J Imag. 2019;1:1. doi:10.5555/a", "Thorn E. Tea. J Imag. 2018;1:2. doi:10.5555/b"],
        )
    )
    claims.load(vote("review", design="meta_analysis"), *(vote(f"10.5555/{name}", "contradicts") for name in "ab"))
    (proposal,) = claims.do("supersede", "review", "--read", path, "--json").json["proposed"]
    assert (proposal["study"], proposal["quote"], proposal["matched_by"]) == ("10.5555/a", "Quill [1]\t40", "DOI")
    assert tallies(claims)[1][1] == 3
    assert "a citation is not enough" in claims.refused("supersede", "review", "10.5555/b")
    assert "Confirm or reject" in claims.refused("supersede", "review", "--checked")
    claims.do("supersede", "review", "--all")
    assert statuses(claims.show())["10.5555/a"] == "superseded"
    claims.do("supersede", "review", "10.5555/a", "--reject")
    assert (tallies(claims)[1][1], claims.show()["proposed"]) == (3, [])


def test_only_a_review_supersedes_and_never_in_a_circle(claims, either_database):
    claims.load(vote("old", design="review"), vote("new", design="review"), vote("trial"))
    assert "not filed as a review" in claims.refused("supersede", "trial", "old", "--quote", "Old 2001")
    claims.do("supersede", "old", "trial", "--quote", "Trial 1999")
    claims.do("supersede", "new", "old", "--quote", "Old 2001")
    assert "cannot include" in claims.refused("supersede", "old", "new", "--quote", "New 2020")
    assert statuses(claims.show()) == {"new": "counted", "old": "superseded", "trial": "superseded"}


def test_the_audit_names_the_states_that_unchecked_overlaps_could_change(claims):
    claims.load(
        vote("review", design="meta_analysis", year=2020, authors=LAB),
        vote("earlier", "contradicts", year=2019),
        vote("later", design="animal", year=2021),
    )
    audit = claims.do("audit", "--json").json
    counts = [audit["coverage"][name] for name in ("sources", "with_known_group", "reviews", "reviews_checked")]
    assert counts == [3, 1, 1, 0]
    assert [(each["now"]["state"], each["would_be"]["state"], each["unchecked"]) for each in audit["fragile"]] == [
        ("leans-support", "strong-support", [["review", "earlier"]])
    ]
    assert "leans-support (score +0.333) -> strong-support" in claims.do("audit").out
    claims.do("supersede", "review", "--checked")
    audit = claims.do("audit", "--json").json
    assert (audit["coverage"]["reviews_checked"], audit["fragile"]) == (1, [])
    claims.load(vote("found since", year=2018))
    assert claims.do("audit", "--json").json["coverage"]["reviews_checked"] == 0


def test_recomputing_mends_old_tallies_and_is_not_a_review(claims, database):
    claims.load(vote("a"))
    claims.do("reviewed", 1, "--on", "2024-05-01", "--by", "Di")
    before = claims.show()["dates"]
    with database.writing() as session:
        session.execute(update(ClaimRow).values(rules=0))
    assert claims.do("audit", "--json").json["out_of_date"] == 1
    claims.do("recompute")
    after = claims.show()["dates"]
    assert (after["last_reviewed"], claims.do("audit", "--json").json["out_of_date"]) == ("2024-05-01", 0)
    assert after["last_recomputed"] > before["last_recomputed"]


def test_a_doubtful_match_is_only_proposed_and_a_merge_can_be_undone(claims):
    systolic = {"predicate": "raises", "object": "systolic blood pressure"}
    claims.load(vote("a"), vote("b", **systolic))
    (match,) = claims.do("merge", "--json").lines
    assert (match["claim"], match["other"], match["opposite"]) == (2, 1, True)
    assert [each["other"] for each in claims.show()["matches"]] == [2]
    claims.do("merge", 2, 1)
    assert (tallies(claims), claims.show(2)["id"]) == ({1: (0, 2)}, 1)
    claims.load(vote("c", **systolic | {"predicate": "elevates"}))
    claims.do("add", 2, "--source", "d", "--stance", "supports", *RCT)
    assert tallies(claims) == {1: (-0.5, 4)}
    claims.do("undo", 1)
    assert tallies(claims) == {1: (1, 1), 2: (1, 3)}
    claims.do("merge", 2, 1, "--reject")
    assert claims.do("merge", "--json").lines == []
    claims.do("undo", 2)
    assert len(claims.do("merge", "--json").lines) == 1


def test_a_source_on_both_merged_claims_votes_once(claims):
    claims.load(vote("a"), vote("a", predicate="relaxes", object="arteries"))
    assert "--same or --opposite" in claims.refused("merge", 2, 1)
    claims.do("merge", 2, 1, "--same")
    assert tallies(claims) == {1: (1, 1)}


def test_a_new_appraisal_settles_two_that_a_merge_brought_together(claims):
    claims.load(vote("a"), vote("a", "contradicts", predicate="relaxes", object="arteries"))
    claims.do("merge", 2, 1, "--same")
    assert tallies(claims) == {1: (0, 1)}
    assert claims.load(vote("a"))["replaced"] == 1
    assert tallies(claims) == {1: (1, 1)}


def test_a_split_takes_its_sources_exclusions_and_challenges_along(claims, either_database):
    claims.load(vote("a"), vote("b", predicate="raises"), vote("c", predicate="raises"))
    claims.do("exclude", 1, "c", "--reason", "off-topic")
    claims.do("challenge", 1, "It is about black tea.", "--source", "b")
    assert "goes by that wording" in claims.refused("split", 1, 1)
    claims.do("split", 1, 2)
    assert (tallies(claims), statuses(claims.show(2))) == ({1: (1, 1), 2: (1, 1)}, {"b": "counted", "c": "excluded"})
    assert (claims.do("queue", "--json").json["claim"], claims.show()["matches"]) == (2, [])
    claims.do("merge", 2, 1)
    assert "Change 2 came later" in claims.refused("undo", 1)
    claims.do("undo", 2)
    claims.do("undo", 1)
    assert tallies(claims) == {1: (0, 2)}


def test_a_challenge_waits_in_the_queue_until_it_is_answered(claims, either_database):
    claims.load(vote("a"), vote("b", object="pulse"))
    assert "does not list b" in claims.refused("challenge", 1, "Wrong.", "--source", "b")
    claims.do("challenge", 1, "Not randomised.", "--source", "a", "--by", "Bo")
    claims.do("challenge", 2, "A trial is missing.")
    claims.do("answer", 1, "declined", "Its methods describe the lottery.", "--by", "Di")
    assert [each["id"] for each in claims.do("queue", "--json").lines] == [2]
    assert len(claims.do("queue", "--all", "--json").lines) == 2
    assert "(Di): Its methods describe the lottery." in claims.do("show", 1).out


def test_bad_usage_names_its_cause(claims):
    claims.load(vote("a"))
    for arguments, message in [
        (("show", 10**30), "There is no claim"),
        (("undo", 10**30), "no change"),
        (("answer", 10**30, "upheld", "Yes."), "no challenge"),
        (("list", "--state", "true"), "is not one of strong-support"),
        (("add", "tea", "works", "--source", "a", "--stance", "supports", *RCT), "its three parts"),
        (("exclude", 1, "a"), "--reason is missing"),
        (("exclude", 1, "a", "--undo"), "is not excluded"),
        (("group", "a", "A"), "are one source"),
        (("group", "a", "nobody\udcff"), "has no source"),
        (("merge", 1), "two claims"),
        (("merge", 1, 1), "one claim already"),
        (("split", 1, 7), "Their numbers are 1"),
        (("challenge", 1, " "), "challenge is missing"),
    ]:
        assert message in claims.refused(*arguments)


def test_one_appraisal_costs_the_same_however_large_the_ledger(database):
    steps = []

    @event.listens_for(database.engine, "checkout")
    def count_steps(connection, *_):
        connection.set_progress_handler(lambda: steps.append(1), 10)

    def add(*votes):
        steps.clear()
        with database.writing() as session:
            return [each.claim for each in enter(session, [read_entry(TEA | each) for each in votes]).claims]

    add(vote("a"), vote("a", object="pulse"), vote("b", object="weight"))
    assert add(vote("c")) == [1]
    small = len(steps)
    add(*(vote(f"filler {n}", object=f"marker {n // 2}") for n in range(600)))
    assert add(vote("d", object="weight")) == [3]
    assert len(steps) < 1.5 * small
    assert add(vote("a", group="Tarn")) == [1, 2]  # a source's group bears on all its claims


def test_writers_at_once_lose_no_vote(either_database, database):
    def add(number):
        with database.writing() as session:
            enter(session, [read_entry(TEA | vote(f"study {number}"))])

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, range(8)))
    with database.reading() as session:
        assert [each.tally.counted for each in list_claims(session)] == [8]
