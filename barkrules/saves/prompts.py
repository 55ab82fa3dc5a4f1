"""A pending question's prompt as JSON, and back in the words that the packs have today."""

from __future__ import annotations

from typing import TYPE_CHECKING

from barkrules.runtime.box import Block
from barkrules.runtime.cards import Die
from barkrules.runtime.chance import addressed
from barkrules.runtime.places import Pile
from barkrules.runtime.state import State
from barkrules.runtime.walkers import Walker
from barkrules.saves.index import Index
from barkrules.saves.values import Json
from barkrules.text import Text, filled
from barkrules.vocabulary.phrases import ENGLISH

if TYPE_CHECKING:
    from barkrules.saves.model import SavedQuestion


def write_parts(text: Text) -> Json:
    return {
        name: {"text": str(part), "key": part.key, "args": {}, "parts": write_parts(part)}
        if isinstance(part, Text)
        else part
        for name, part in text.parts.items()
    }


def read_prompt(g: State, index: Index, saved: SavedQuestion) -> Text:
    """The game's frames must be read first."""
    from barkrules.knowledge.texts.translation import Translator

    parts = {
        name: part if isinstance(part, int) else Translator({}, index.english).text(part.read())
        for name, part in saved.parts.items()
    }
    step, arguments = (g.frames[0].step, g.frames[0].arguments) if g.frames else (None, ())
    if isinstance(step, Block) and (asked := step.prompts.get(arguments[0])):
        return filled(asked.key, asked, parts, saved.args)
    if saved.key not in ENGLISH:
        return Text(saved.prompt, saved.key, saved.args, parts)
    prompt = filled(saved.key, ENGLISH[saved.key], parts, saved.args)
    if "{whom}" not in prompt or parts:
        return prompt
    # Format 1 did not say whom a roll or draw is for, but what waits for it does.
    whom = next((each for each in arguments if isinstance(each, (Walker, Pile))), g.walker)
    die = g.box.cards.get(str(saved.args.get("die")))
    decks = (deck.prompt for deck in g.box.decks if deck.id == saved.deck)
    return addressed(g, die.prompt if isinstance(die, Die) else next(decks, prompt), whom)
