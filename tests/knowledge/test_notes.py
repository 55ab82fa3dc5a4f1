VARIABLES = """
var litter: int per space
var closed: bool per neighborhood
var leader: walker?
var meeting: space?
var motto: text = "c2"
var knots: int per walk
var spare: int per walker
var bid: int per walker secret
kind toy {}
toy duck {}
deck toy_box: toy
var charge: int per toy = 3
pile toys: toy per walker secret

rule start_notes {
  on game.setup when walker.seat == 1 {
    b2.litter = 2
    yorkville.closed = true
    leader = walker
    meeting = c3
    walker.bid = 5
    draw(toy_box, walker.toys, 1)
    for walk in walker.walks { walk.knots = 4 }
  }
}
"""


def test_variables_are_put_into_words(load_text, play_on):
    rules = load_text(VARIABLES)
    game = play_on(rules.new_game(3, 1), lambda game: game.round == 1)
    dog = rules.name(game.view(1).walkers[1].walks[0].dog)

    def notes(seat):
        return {
            note.label: (note.owner_name, note.text, note.spaces, note.cards)
            for note in rules.notes(game.view(seat))
        }

    public = {
        "Litter": ("b2", "2", ("b2",), ()),
        "Closed": ("Yorkville", "", ("j4",), ()),
        "Leader": ("", "Walker 2", (), ()),
        "Meeting": ("", "c3", ("c3",), ()),
        "Motto": ("", "c2", (), ()),
        "Knots": (dog, "4", (), ()),
    }
    assert notes(0) == public | {"Toys": ("Walker 2", "a hidden card", (), ())}
    assert notes(1) == public | {
        "Bid": ("Walker 2", "5", (), ()),
        "Toys": ("Walker 2", "Duck", (), ("mine:toy:duck",)),
        "Charge": ("Duck", "3", (), ()),
    }


def test_cards_and_pets_have_names(load_text):
    rules = load_text(
        "dog pair { home: yorkville, speed: 3, length: 3\n"
        'pet left "Lefty" { size: small, likes: sniff }\npet right { size: small, likes: sniff } }'
    )
    ids = "mine:dog:pair", "mine:dog:pair/left", "c4"
    assert [rules.name(id_) for id_ in ids] == ["Pair", "Lefty", "c4"]
