"""Builds the syntax tree as Lark reduces: one method for each rule of the grammar."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from lark import Transformer, v_args

from barkrules.diagnostics import Span
from barkrules.syntax import tree as s
from barkrules.syntax.lexer import ESCAPE, ESCAPES, Mistake, Token, string_value
from barkrules.vocabulary import limits

_CONSTANTS = {"true": True, "false": False, "none": None}


def cover(first: Span, last: Span) -> Span:
    """From one span to the other, or just the first if they stand on different lines."""
    if first.line != last.line:
        return first
    return Span(first.path, first.line, first.column, last.end_column)


def early_prompt(span: Span) -> Mistake:
    message = 'the question comes after the list, as in `choose dog from market "Which dog?"`'
    return Mistake("B101", span, message)


def bare_may(span: Span) -> Mistake:
    message = (
        '`may` needs a question or a deed, as in `may "Bury it?" { }` or `may pay(tips: 1) { }`, '
        "or goes before `choose`"
    )
    return Mistake("B101", span, message)


def _word(token: Token) -> s.Word:
    return s.Word(token.text, token.span)


def _text(token: Token | None) -> str | None:
    return _string(token) if token else None


def _string(token: Token) -> str:
    if "\\" in token.text and not token.text.startswith('"""'):
        for escape in ESCAPE.finditer(token.text):
            if escape[0] not in ESCAPES:
                column = token.span.column + escape.start()
                span = token.span._replace(column=column, end_column=column + 1)
                message = 'in text, a backslash must start `\\"`, `\\n` or `\\\\`'
                raise Mistake("B104", span, message, "\\\\")
    return string_value(token.text)


def _number(token: Token) -> int:
    digits = token.text.lstrip("0") or "0"
    # Python refuses to convert thousands of digits, so their count is looked at first.
    if len(digits) > len(str(limits.NUMBER)) or int(digits) > limits.NUMBER:
        raise Mistake("B111", token.span, f"a number can be at most {limits.NUMBER:,}")
    return int(digits)


def _operation(operator: str, *operands: s.Expr) -> s.Operation:
    return s.Operation(operator, operands, cover(operands[0].span, operands[-1].span))


@v_args(inline=True)
class TreeBuilder(Transformer[Any, s.Declaration]):
    """Holds no state, so one parser serves every thread."""

    def card(self, kind: Token, id: Token, label: Token | None, body: s.Body) -> s.Card:
        return s.Card(_word(kind), _word(id), _text(label), body)

    def change(
        self, verb: Token, kind: Token, id: s.Word, label: Token | None, body: s.Body | None
    ) -> s.Change:
        kind_word, target = (id, None) if kind.text == "every" else (_word(kind), id)
        span = cover(verb.span, id.span)
        return s.Change(verb.text, kind_word, target, _text(label), body or (), span)

    def kind(
        self,
        extend: Token | None,
        _: Token,
        id: Token,
        label: Token | None,
        traits: tuple[s.Parameter, ...],
    ) -> s.Kind:
        return s.Kind(_word(id), _text(label), extend is not None, traits)

    def trait(
        self, name: Token, label: Token | None, type: s.TypeName, default: s.Expr | None
    ) -> s.Parameter:
        return s.Parameter(_word(name), type, default, _text(label))

    def parameter(self, name: Token, type: s.TypeName) -> s.Parameter:
        return s.Parameter(_word(name), type, None)

    def enum(self, id: Token, *members: Token) -> s.Enum:
        return s.Enum(_word(id), tuple(map(_word, members)))

    def variable(
        self,
        form: Token,
        id: Token,
        label: Token | None,
        type: s.TypeName,
        pers: tuple[s.Word | None, s.Word | None],
        until: s.Word | None,
        flags: tuple[s.Word, ...],
        default: s.Expr | None,
        body: s.Body | None,
    ) -> s.Variable:
        (per, per_too), name = pers, _text(label)
        return s.Variable(
            form.text, _word(id), name, type, per, flags, default, body or (), per_too, until
        )

    def pers(
        self, first: Token | None, second: Token | None = None
    ) -> tuple[s.Word | None, s.Word | None]:
        return _word(first) if first else None, _word(second) if second else None

    def hook(
        self,
        form: Token,
        id: s.Word,
        parameters: tuple[s.Parameter, ...] | None,
        type: s.TypeName | None,
        body: s.Body | None,
    ) -> s.Hook:
        return s.Hook(form.text, id, parameters or (), type, body or ())

    def def_(
        self,
        verb: Token | None,
        _: Token,
        id: Token,
        parameters: tuple[s.Parameter, ...],
        body: s.Block | s.Expr,
    ) -> s.Def:
        block, formula = (body, None) if isinstance(body, tuple) else ((), body)
        return s.Def(_word(id), parameters, block, formula, replaces=verb is not None)

    def test(
        self, keyword: Token, name: Token, own: tuple[s.Declaration, ...] | None, body: s.Block
    ) -> s.Test:
        return s.Test(_string(name), body, cover(keyword.span, name.span), own or ())

    def flags(self, *flags: Token) -> tuple[s.Word, ...]:
        return tuple(map(_word, flags))

    def items(self, *items: Any) -> tuple[Any, ...]:
        return items

    traits = parameters = body = block = arguments = with_ = items

    def type(self, name: s.Word) -> s.TypeName:
        return s.TypeName(name, is_list=False, optional=False)

    def optional_type(self, name: s.Word) -> s.TypeName:
        return s.TypeName(name, is_list=False, optional=True)

    def list_type(self, name: s.Word) -> s.TypeName:
        return s.TypeName(name, is_list=True, optional=False)

    def path(self, *parts: Token) -> s.Word:
        return s.Word(".".join(part.text for part in parts), cover(parts[0].span, parts[-1].span))

    def field(self, name: Token, operator: Token, value: s.Expr) -> s.Field:
        return s.Field(_word(name), value, operator.text)

    def group(self, keyword: Token, id: Token | None, label: Token | None, body: s.Body) -> s.Group:
        word = _word(id) if id else None
        if id and id.kind == "NUMBER":
            word = s.Word(str(_number(id)), id.span)
        return s.Group(_word(keyword), word, _text(label), body)

    def do(self, keyword: Token, body: s.Block) -> s.Do:
        return s.Do(body, keyword.span)

    def modify(
        self,
        keyword: Token,
        anyone: Token | None,
        hook: s.Word,
        subject: s.Expr | None,
        operator: Token,
        value: s.Expr,
        when: s.Expr | None,
    ) -> s.Modify:
        span = cover(keyword.span, hook.span)
        return s.Modify(hook, operator.text, value, when, span, anyone is not None, subject)

    def permit(
        self,
        keyword: Token,
        anyone: Token | None,
        hook: s.Word,
        subject: s.Expr | None,
        when: s.Expr | None,
    ) -> s.Permit:
        span = cover(keyword.span, hook.span)
        return s.Permit(hook, keyword.text == "allow", when, span, anyone is not None, subject)

    def trigger(
        self,
        keyword: Token,
        anyone: Token | None,
        hook: s.Word,
        subject: s.Expr | None,
        order: Token | None,
        other: s.Word | None,
        when: s.Expr | None,
        body: s.Block,
    ) -> s.Trigger:
        before, after = (other, None) if order and order.text == "before" else (None, other)
        span = cover(keyword.span, hook.span)
        return s.Trigger(hook, anyone is not None, when, body, span, before, after, subject)

    def score(self, keyword: Token, *parts: Any) -> s.Score:
        *words, value, when = parts
        return s.Score(value, when, keyword.span, *(word is not None for word in words))

    def let(
        self, keyword: Token, name: Token, type: s.TypeName | None, _: Token, value: s.Expr
    ) -> s.Let:
        return s.Let(_word(name), type, value, cover(keyword.span, name.span))

    def assign(self, target: s.Expr, operator: Token, value: s.Expr) -> s.Assign:
        return s.Assign(target, operator.text, value, cover(target.span, value.span))

    def if_(
        self,
        keyword: Token,
        condition: s.Expr,
        then: s.Block,
        _: Token | None,
        otherwise: s.Block | s.If | None,
    ) -> s.If:
        block = (otherwise,) if isinstance(otherwise, s.If) else otherwise or ()
        return s.If(condition, then, block, keyword.span)

    def for_(
        self,
        keyword: Token,
        name: Token,
        _: Token,
        source: s.Expr,
        where: s.Expr | None,
        body: s.Block,
    ) -> s.For:
        return s.For(_word(name), source, where, body, keyword.span)

    def chooses(self, may: Token | None, choose: Token) -> Token:
        return may or choose

    def asking(self, prompt: Token | None, by: s.Expr | None) -> s.Asking:
        return s.Asking(False, _text(prompt), by)

    def asking_by(self, by: s.Expr, prompt: Token) -> s.Asking:
        return s.Asking(False, _text(prompt), by)

    def choose(
        self,
        keyword: Token,
        amount: s.Expr | None,
        name: Token,
        source: s.Expr,
        where: s.Expr | None,
        asking: s.Asking,
        then: s.Block | None,
        otherwise: s.Block | None,
    ) -> s.Choose:
        if isinstance(amount, s.Literal) and isinstance(amount.value, str):
            raise early_prompt(amount.span)
        asking.may = keyword.text == "may"
        return s.Choose(
            _word(name), source, where, asking, keyword.span, amount, then, otherwise or ()
        )

    def chooser(self, by: s.Expr | None, prompt: Token | None = None) -> s.Asking:
        return s.Asking(False, _text(prompt), by)

    def menu(self, keyword: Token, asking: s.Asking, *parts: Any) -> s.Menu:
        """The parts are its options, and then its `else`."""
        asking.may = keyword.text == "may"
        return s.Menu(parts[:-1], asking, keyword.span, otherwise=parts[-1] or ())

    def counted_menu(self, keyword: Token, first: s.Expr, asking: s.Asking, *parts: Any) -> s.Menu:
        menu = self.menu(keyword, asking, *parts)
        if isinstance(first, s.Literal) and isinstance(first.value, str) and asking.prompt is None:
            asking.prompt = first.value
        else:
            menu.amount = first
        return menu

    def option(
        self, name: Token, label: Token | None, when: s.Expr | None, body: s.Block
    ) -> s.MenuOption:
        return s.MenuOption(_word(name), _text(label), when, body)

    def lasting(
        self,
        keyword: Token,
        amount: s.Expr | None,
        unit: Token | None,
        walker: s.Expr | None,
        body: s.Body,
    ) -> s.Lasting:
        return s.Lasting(amount, _word(unit) if unit else None, body, keyword.span, walker=walker)

    def lasting_until(
        self,
        keyword: Token,
        _: Token,
        moment: s.Word,
        subject: s.Expr | None,
        when: s.Expr | None,
        walker: s.Expr | None,
        body: s.Body,
    ) -> s.Lasting:
        return s.Lasting(None, None, body, keyword.span, moment, when, walker, subject)

    def lasting_next(
        self,
        keyword: Token,
        word: Token,
        amount: Token,
        unit: Token,
        walker: s.Expr | None,
        body: s.Body,
    ) -> s.Lasting:
        if word.text != "next":
            raise Mistake("B101", word.span, "this is written `lasting next 3 rounds`", "next")
        lasting = self.lasting(keyword, self.literal(amount), unit, walker, body)
        return replace(lasting, is_next=True)

    def while_(self, keyword: Token, condition: s.Expr, body: s.Block) -> s.While:
        return s.While(condition, body, keyword.span)

    def break_(self, keyword: Token) -> s.Break:
        return s.Break(keyword.span)

    def may(
        self,
        keyword: Token,
        deed: s.Call | None,
        asking: s.Asking,
        then: s.Block | None,
        otherwise: s.Block | None,
    ) -> s.May:
        if deed is None and asking.prompt is None:
            raise bare_may(keyword.span)
        asking.may = True
        return s.May(deed, asking, then or (), otherwise or (), keyword.span)

    def once(self, keyword: Token, _: Token, period: s.Expr) -> s.Once:
        return s.Once(period, keyword.span)

    def return_(self, keyword: Token, value: s.Expr | None) -> s.Return:
        return s.Return(value, keyword.span)

    def given(self, keyword: Token, body: s.Body) -> s.Given:
        return s.Given(body, keyword.span)

    def expect(self, keyword: Token, condition: s.Expr) -> s.Expect:
        return s.Expect(condition, cover(keyword.span, condition.span))

    def conditional(self, then: s.Expr, condition: s.Expr, otherwise: s.Expr) -> s.Operation:
        return s.Operation("if", (condition, then, otherwise), cover(then.span, otherwise.span))

    def or_(self, *operands: s.Expr) -> s.Operation:
        return _operation("or", *operands)

    def and_(self, *operands: s.Expr) -> s.Operation:
        return _operation("and", *operands)

    def prefix(self, operator: Token, operand: s.Expr) -> s.Operation:
        name = "not" if operator.text == "not" else "negate"
        return s.Operation(name, (operand,), cover(operator.span, operand.span))

    def compares(self, first: Token, second: Token | None = None) -> Token:
        return replace(first, text="not in") if second else first

    def infix(self, left: s.Expr, operator: Token, right: s.Expr) -> s.Operation:
        return _operation(operator.text, left, right)

    def is_kind(self, left: s.Expr, _: Token, kind: Token) -> s.Operation:
        return _operation("is", left, _word(kind))

    def attribute(self, owner: s.Expr, name: Token) -> s.Attribute:
        return s.Attribute(owner, _word(name), cover(owner.span, name.span))

    def call(
        self, function: s.Expr, _: Token, arguments: tuple[s.Expr, ...], close: Token
    ) -> s.Call:
        return s.Call(function, arguments, cover(function.span, close.span))

    def name(self, token: Token) -> s.Word:
        return s.Word(token.text, token.span)

    def literal(self, token: Token) -> s.Literal:
        if token.kind == "NUMBER":
            return s.Literal(_number(token), token.span)
        if token.kind == "STRING":
            return s.Literal(_string(token), token.span)
        return s.Literal(_CONSTANTS[token.text], token.span)

    def bracketed(self, opening: Token, inner: s.Expr, close: Token) -> s.Expr:
        # A name keeps its own span, because a suggestion replaces just the name.
        if isinstance(inner, s.Operation):
            inner.span = cover(opening.span, close.span)
        return inner

    def list_(self, opening: Token, items: tuple[s.Expr, ...], close: Token) -> s.Expr:
        return s.Operation("list", items, cover(opening.span, close.span))

    def each_list(self, opening: Token, each: s.Each, close: Token) -> s.Each:
        each.span = cover(opening.span, close.span)
        return each

    def named(self, name: Token, value: s.Expr) -> s.Named:
        return s.Named(_word(name), value, cover(name.span, value.span))

    def each(self, result: s.Expr, name: Token, source: s.Expr, where: s.Expr | None) -> s.Each:
        span = cover(result.span, (where or source).span)
        return s.Each(result, _word(name), source, where, span)

    def filtered(self, head: s.Expr, where: s.Expr) -> s.Each:
        match head:
            case s.Operation("in", (s.Word() as name, source)):
                return s.Each(None, name, source, where, cover(head.span, where.span))
        message = "`where` needs a name for each item, as in `dog in LIST where dog.speed > 3`"
        raise Mistake("B101", head.span, message)
