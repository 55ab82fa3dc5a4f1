"""Plays through the example's page in Chromium."""

import re

import pytest
from selenium.webdriver import ActionChains, Keys

from tests.examples.pages import TablePage

MODULES = "double_dogs", "five_boroughs", "concrete_jungle"
NAME = "<b>Zoë</b> & Co"
ZOES = f"""
remove every dog
dog zoe "{NAME}" {{
  home: yorkville, size: small, likes: fetch, speed: 3, length: 3, pay: 9, copies: 20
  text: "<i>Barks</i> at night."
}}
"""
LITTER = """
var litter "<u>Litter</u>": int per space
rule litter { on game.setup { a1.litter = 2 } }
rule broken { on move.end { walker.tips = 1 / walker.seat } }
"""
STRAYS = """
link bridge "Old Bridge" { from: a1, to: a8 }
link tunnel { from: d1, to: g1, open: false }
rule slip {
  on turn.start { set_aside(first(walker.walks)), grant(1, pet_shop) }
  forbid space.enter when space == a1
}
"""
SHORT_DAY = "rule short_day { modify game.rounds = 3 }\n"
# With something always on offer, no turn ends by itself.
IDLING = 'rule idling { offer idle "Idle" { do { walker.coffee = 0 } } }\n'
EVERYWHERE = """
extend every neighborhood { actions: [sniff, pet_shop] }
var bones: int per walker
action dig { text: "Dig where you sniff.", icon: sniff, when: walker.bones > 2, do { poop([]) } }
"""


@pytest.fixture
def open_table(browser, serve):
    page = TablePage(browser)
    page.want_motion(False)

    def open_page(*arguments):
        browser.get(serve("--seed", 3, *arguments))
        page.settle()
        return page

    yield open_page
    assert [error for error in page.leave() if "409 (Conflict)" not in error] == []


def spaces_on(line):
    points = re.findall(r"(\d+),(\d+)", line.get_dom_attribute("points"))
    return [f"{chr(ord('a') + int(x))}{int(y) + 1}" for x, y in points]


def test_a_whole_game_with_all_modules(open_table):
    page = open_table(*MODULES)
    page.play_to_the_end()
    assert page.text("#stage") == "Game over"
    rows = [[cell.text for cell in row.find_elements("tag name", "td")] for row in page.all("tr")]
    totals, *lines = ([int(cell.replace("$", "") or 0) for cell in row] for row in rows[1:])
    assert totals == [sum(column) for column in zip(*lines, strict=True)]
    assert ("You", "Blue", "Purple")[totals.index(max(totals))] in page.text("#prompt")
    assert page.text("#faults") == ""
    page.click("#new")
    assert page.text("#stage") == "Set-up"


def test_a_move_with_its_route_a_refusal_a_reload_and_an_undo(open_table, write_pack):
    page = open_table(write_pack(IDLING))
    page.reach_a_move()
    start, story = page.own_space(), page.text("#log")
    page.click(".space:has(.seat-1)")
    page.wait_for("#status", "Blue stands on")

    target = page.all(".space.open:not(:has(.pawn))")[0]
    end = target.get_attribute("id")
    ActionChains(page.browser).move_to_element(target).perform()
    route = spaces_on(page.all("#route polyline")[0])
    assert (f"space-{route[0]}", f"space-{route[-1]}") == (start, end)

    page.click(target)
    page.browser.refresh()
    page.settle()
    assert page.own_space() == end
    assert "moves from" in page.text("#log").removeprefix(story)
    page.click("#undo")
    assert (page.own_space(), page.text("#log")) == (start, story)


def test_the_day_the_reviews_a_dogs_time_and_a_thinking_bot_are_shown(open_table, write_pack):
    page = open_table(write_pack(ZOES + IDLING))
    page.reach_a_move()
    days = page.all("#daylight button")
    assert len(days) == 17
    assert page.text("#daylight [aria-current]") == "1"
    days[10].click()
    assert "Surge Pricing" in page.text("#status")
    assert "Open" in page.text("#reviews")
    assert "Earned" not in page.text("#reviews")
    # Set-up slides the token once. A dog of length 3 is ready at 3, and late at 6.
    assert page.text("#own .timing") == "Ready in 2 turns, late in 5 turns"
    loaded = "return [...document.images].every((image) => image.naturalWidth > 0)"
    page.until(lambda: page.browser.execute_script(loaded))

    page.browser.execute_script("""
        const prompt = document.getElementById("prompt");
        window.prompts = [];
        const note = () => prompts.push(prompt.textContent);
        new MutationObserver(note).observe(prompt, { childList: true });
    """)
    page.want_motion(True)
    page.click(".space.open")
    page.click(".option[value=end_turn]")
    assert "Blue is thinking" in "".join(page.browser.execute_script("return prompts"))


def test_a_double_click_is_one_move(open_table, write_pack):
    # Without dogs or actions each Move ends the turn, and its end is within the next one's reach.
    idle = "rule idle { modify action.count = 0, allow move.short, modify move.forced = 0 }"
    page = open_table(write_pack(ZOES + idle), "--players", 1)
    page.reach_a_move()
    target = page.all(".space.open:not(:has(.pawn))")[0]
    end, box = target.get_attribute("id"), target.rect
    at = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "button": "left"}
    for count in 1, 2:
        for type_ in "mousePressed", "mouseReleased":
            event = {**at, "type": type_, "clickCount": count}
            page.browser.execute_cdp_cmd("Input.dispatchMouseEvent", event)
        page.settle()
        page.reach_a_move()
        assert (page.text("#stage"), page.own_space()) == ("Round 2 of 17", end)
        assert page.all(f"#{end}.open")


def test_an_old_tab_cannot_wipe_a_new_game(open_table, write_pack):
    page = open_table(write_pack(SHORT_DAY), "--players", 2)
    browser, address = page.browser, page.browser.current_url
    page.play_to_the_end()
    old_tab = browser.current_window_handle
    browser.switch_to.new_window("tab")
    browser.get(address)
    page.settle()
    page.click("#new")
    page.reach_a_move()
    story = page.text("#log")
    browser.close()
    browser.switch_to.window(old_tab)

    assert page.text("#stage") == "Game over"
    page.click("#new")
    assert "The table has changed" in page.text("#status")
    assert page.text("#log") == story


def test_a_lost_solo_game_names_the_rival_who_won(open_table, write_pack):
    two = """
        remove every rival
        remove every event
        rival ace "Ace" { level: normal, per_card: 500, RATES }
        rival dud "Dud" { level: normal, per_card: 0, RATES }
        rule no_walks { forbid action.take when action == pick_up }
    """.replace("RATES", "per_speed: 0, for_sniff: 0, for_splash: 0, for_fetch: 0")
    page = open_table(write_pack(SHORT_DAY + two), "--players", 1)
    page.reach_a_move()
    slots = page.all("#market .slot")
    claims = [[each.text for each in it.find_elements("css selector", ".claim b")] for it in slots]
    assert sorted(claims[2:]) == [["Ace"], ["Dud"]]
    assert claims[:2] == [[], []]
    assert {"Ace", "Dud"} <= set(page.text("#legend").splitlines())
    aces_dog = page.cards_in("#market")[claims.index(["Ace"])]

    page.play_to_the_end()
    assert page.text("#prompt") == "Ace won."
    names, totals = ([cell.text for cell in page.all(f"tr:nth-child({n}) > *")] for n in (1, 2))
    assert dict(zip(names[2:], totals[2:], strict=True)) == {"Ace": "$500", "Dud": "$0"}
    assert f"Dogs collected: {aces_dog}" in page.text("#shared .slot:has([alt=Ace])")


def test_routes_are_shown_and_a_sealed_bid_is_made(open_table, write_pack):
    scenic = """
        rule scenic { on move.end { walker.tips += count(distinct(move.route)) } }
        rule auction { on round.end { choose bid from 0..2 "Your bid?" by all } }
        rule calm { modify move.forced = 0, on game.setup { place(first_walker, e4) } }
    """
    page = open_table(write_pack(ZOES + scenic))
    page.play_until(lambda: page.text("#prompt") == "Which way do you go?")
    assert not page.all(".refused")
    line, shown = page.all("#route polyline")[0], []
    for button in page.all(".option"):
        ActionChains(page.browser).move_to_element(button).perform()
        shown.append(spaces_on(line))
        assert shown[-1][1:] == re.findall(r"\b[a-j]\d\b", button.text)
    assert len({tuple(each) for each in shown}) == len(shown) > 1
    page.tap(button)
    assert page.text("#prompt") == "Which way do you go?"
    page.tap(button)
    assert page.own_space() == f"space-{shown[-1][-1]}"

    page.play_until(lambda: page.text("#prompt") == "Your bid?")
    assert "has chosen" not in page.text("#log")
    page.click(".option[value='choose:2']")
    assert "Red has chosen 2." in page.text("#log")
    assert page.text("#log").count("has chosen") == 3


def test_the_table_shows_what_cards_have_changed(open_table, write_pack):
    changes = """
        rule changes {
          on game.setup { walker.tips += 9 }
          modify action.icons = [coffee_shop]
          modify action.price += 2 when action == coffee_shop
          modify tips.price *= 2
          modify dog.late_at += 2
        }
    """
    page = open_table(write_pack(ZOES + changes))
    page.reach_a_move()
    assert page.text("#own .timing") == "Ready in 2 turns, late in 7 turns"
    assert "Coffee Shop" in page.text("#legend")
    assert "Pet Shop" not in page.text("#legend")
    page.click(".space.open")
    assert page.text(".option[value$=coffee_shop] .price") == "Costs 6 tips"


def test_an_items_price_is_on_its_button(open_table, write_pack):
    shopping = """
        extend every item { cost: 7 }
        rule shopping { on turn.start { collect_item() } }
    """
    page = open_table(write_pack(shopping, needs="five_boroughs"))
    page.play_until(lambda: page.text("#prompt") == "Which item do you collect?")
    assert [each.text for each in page.all(".option .price")] == ["Costs $7 at the end"] * 3


def test_the_page_follows_a_restart_with_other_packs(open_table, start_table, serve, write_pack):
    page = open_table()
    page.reach_a_move()
    port = re.search(r":(\d+)", page.browser.current_url)[1]
    page.until(lambda: not page.all("img:not([src])"))
    start_table.stop()
    serve(write_pack(ZOES), "--port", port)
    page.all(".space.open")[0].click()
    page.until(lambda: page.all(".option") and NAME in page.text(".option"))
    page.settle()
    page.reach_a_move()
    assert set(page.cards_in("#market")) == {NAME}


def test_on_a_phone_answers_are_in_sight(open_table, write_pack):
    many = "".join(f'offer o{n} "Idle {n}" {{ do {{ poop([]) }} }}\n' for n in range(9))
    page = open_table(write_pack(f"{ZOES}{EVERYWHERE}rule many {{ {many} }}"))
    page.become_a_phone()
    page.reach_a_move()
    start, target = page.own_space(), page.all(".space.open:not(:has(.pawn))")[0]
    page.tap(target)
    page.wait_for("#status", "Pet Shop: Buy any number of treats")
    assert page.own_space() == start
    assert page.is_in_sight(page.all("#answer p")[1])
    page.tap(page.all(".go")[0])
    assert page.own_space() != start

    page.click(page.all(".refused")[-1])
    assert page.is_in_sight(page.all("#answer p")[0])
    assert page.is_in_sight(page.all("#prompt")[0])


def test_a_move_takes_a_few_keys(open_table, write_pack):
    page = open_table(write_pack(IDLING))
    while page.text("#prompt") != "Where do you move to?":
        page.press("1")
    start = page.own_space()
    end = page.all(".space.open:not(:has(.pawn))")[-1].get_attribute("id")
    page.press(end.removeprefix("space-"), Keys.ENTER)
    assert page.own_space() == end

    page.click("#undo")
    first = page.all(f".space.open, #{start}")[0]
    page.press(Keys.TAB * (1 + len(page.all("#options button"))))
    assert page.browser.switch_to.active_element == first
    page.press("a1", Keys.ARROW_RIGHT, Keys.ARROW_DOWN)
    assert page.browser.switch_to.active_element.get_attribute("id") == "space-b2"


def test_a_missing_action_gives_its_rule(open_table, write_pack):
    page = open_table(write_pack(ZOES + IDLING + EVERYWHERE))
    page.reach_a_move()
    page.click("#space-a1:not(.open), #space-j8:not(.open)")
    page.wait_for("#status", "Dig")
    page.all("#status .link")[-1].click()
    page.wait_for("dialog", "Only when: walker.bones > 2")
    page.press(Keys.ESCAPE)

    page.click(".space.open")
    answers = {}
    for button in page.all(".refused"):
        page.click(button)
        answers[button.text] = page.text("#status")
    assert "Each of your dogs that likes to sniff is happy." in answers["Sniff?"]
    assert "Buy any number of treats, for a tip each." in answers["Pet Shop?"]
    assert "Dig where you sniff." in answers["Dig?"]


def test_a_strangers_pack_on_a_phone(open_table, write_pack):
    page = open_table(write_pack(ZOES + LITTER))
    page.become_a_phone()
    page.reach_a_move()
    assert page.text("#own .walk b") == NAME
    assert "<u>Litter</u>: a1: 2" in page.text("#shared")
    assert page.all("#space-a1 .token")
    assert page.browser.execute_script("return document.documentElement.scrollWidth") <= 375

    page.click(".space.open")
    assert "A card misbehaved" in page.text("#faults")
    target = page.all(".space.open")[0]
    end = target.get_attribute("id")
    page.tap(target)
    page.wait_for("#status", "Go to")
    page.tap(target)
    assert page.own_space() == end

    page.all("#market .card")[0].send_keys(Keys.ENTER)
    assert page.wait("dialog[open] h2")[0].text == NAME
    assert "<i>Barks</i> at night." in page.text("dialog")
    assert not page.all("i, u")


def test_links_walks_set_aside_and_granted_actions(open_table, write_pack):
    page = open_table(write_pack(ZOES + STRAYS))
    page.reach_a_move()
    assert NAME in page.text("#shared .walk")
    assert not page.all("#own .walk")
    assert "Extra action: Pet Shop" in page.text("#own")
    assert len(page.all("#paths .way")) == 2
    assert len(page.all("#paths .shut")) == 1
    page.click("#space-a1")
    page.wait_for("#status", "Old Bridge joins a1 and a8")
