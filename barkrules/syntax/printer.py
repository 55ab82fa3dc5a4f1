"""Writes a syntax tree as card text that parses back to the same tree."""

from __future__ import annotations

from collections.abc import Iterable
from textwrap import indent

from barkrules.syntax import tree as s
from barkrules.syntax.lexer import ESCAPES, string_value, with_plain_line_ends

INDENT = "  "
_ESCAPED = str.maketrans({plain: escape for escape, plain in ESCAPES.items()})
_IF, _OR, _AND, _NOT, _COMPARISON, _RANGE, _SUM, _PRODUCT, _NEGATE, _ATOM = range(10)
_STRENGTH = {
    "if": _IF,
    "or": _OR,
    "and": _AND,
    "not": _NOT,
    **dict.fromkeys(("==", "!=", "<", "<=", ">", ">=", "in", "not in", "is"), _COMPARISON),
    "..": _RANGE,
    **dict.fromkeys("+-", _SUM),
    **dict.fromkeys("*/%", _PRODUCT),
    "negate": _NEGATE,
    "list": _ATOM,
}


def show(node: s.Expr | s.Statement | s.Member | s.Declaration) -> str:
    """Card text for any node, in the formatter's layout, but with no long line broken."""
    if isinstance(node, s.Expr):
        return _expression(node)
    if isinstance(node, s.Statement):
        return _statement(node)
    if isinstance(node, s.Member):
        return _member(node)
    return _declaration(node)


def quote(text: str) -> str:
    """Text in double quotes, on one line."""
    return f'"{with_plain_line_ends(text).translate(_ESCAPED)}"'


def triple_quote(text: str, margin: str = "") -> str | None:
    """Text in triple quotes for a line that starts with `margin`, if they can hold it exactly."""
    quoted = f'"""\n{indent(text, margin + INDENT)}\n{margin}"""'
    fits = '"""' not in text and "\r" not in text and string_value(quoted) == text
    return quoted if fits else None


def _expression(node: s.Expr, at_least: int = _IF) -> str:
    """In brackets if it binds more loosely than `at_least`."""
    match node:
        case s.Word(text):
            return text
        case s.Literal(str(text)):
            return quote(text)
        case s.Literal(value):
            return str(value).lower()
        case s.Attribute(owner, name):
            return f"{_expression(owner, _ATOM)}.{name.text}"
        case s.Call(function, (s.Each() as each,)):
            return f"{_expression(function, _ATOM)}({_each(each)})"
        case s.Call(function, arguments):
            return f"{_expression(function, _ATOM)}({', '.join(map(_expression, arguments))})"
        case s.Each():
            return f"[{_each(node)}]"
        case s.Named(name, value):
            return f"{name.text}: {_expression(value)}"
        case s.Operation(operator):
            text = _operation(node)
            return f"({text})" if _STRENGTH[operator] < at_least else text


def _operation(node: s.Operation) -> str:
    operator, operands, strength = node.operator, node.operands, _STRENGTH[node.operator]
    if operator == "list":
        return f"[{', '.join(map(_expression, operands))}]"
    if operator == "if":
        condition, then = (_expression(operand, _OR) for operand in operands[:2])
        return f"{then} if {condition} else {_expression(operands[2])}"
    if len(operands) == 1:
        return ("not " if operator == "not" else "-") + _expression(operands[0], strength)
    first = _expression(operands[0], strength + (strength not in (_SUM, _PRODUCT)))
    rest = (_expression(operand, strength + 1) for operand in operands[1:])
    return (operator if operator == ".." else f" {operator} ").join([first, *rest])


def _each(node: s.Each) -> str:
    result = node.result or (None if node.condition else node.name)
    return _words(
        result and f"{_expression(result)} for",
        f"{node.name.text} in {_expression(node.source, _RANGE)}",
        _clause("where", node.condition),
    )


def _words(*parts: object) -> str:
    return " ".join(part for part in parts if isinstance(part, str) and part)


def _clause(keyword: str, node: s.Expr | None) -> str:
    return f"{keyword} {_expression(node)}" if node else ""


def _label(text: str | None) -> str:
    return "" if text is None else quote(text)


def _braces(lines: Iterable[str]) -> str:
    # textwrap.indent would also break at the rarer line separators that text may hold.
    inside = [line and INDENT + line for text in lines for line in text.split("\n")]
    return "\n".join(["{", *inside, "}"]) if inside else "{ }"


def _body(nodes: s.Body | s.Block) -> str:
    return _braces(map(show, nodes))


def _typed(name: str, type: s.TypeName | None) -> str:
    if type is None:
        return name
    if type.is_list:
        return f"{name}: [{type.name.text}]"
    return f"{name}: {type.name.text}{'?' * type.optional}"


def _parameter(node: s.Parameter) -> str:
    return _words(
        _typed(_words(node.name.text, _label(node.label)), node.type), _clause("=", node.default)
    )


def _signature(id: s.Word, parameters: tuple[s.Parameter, ...]) -> str:
    return f"{id.text}({', '.join(map(_parameter, parameters))})"


def _question(asking: s.Asking, *subject: object) -> str:
    return _words(asking.may and "may", *subject, _label(asking.prompt), _clause("by", asking.by))


def _option(node: s.MenuOption) -> str:
    when = _clause("when", node.condition)
    return _words("option", node.name.text, _label(node.label), when, _body(node.body))


def _else(node: s.If | s.Choose | s.Menu | s.May) -> str:
    return f"else {_body(node.otherwise)}" if node.otherwise else ""


def _hook(hook: s.Word, subject: s.Expr | None) -> str:
    return f"{hook.text}({show(subject)})" if subject else hook.text


def _statement(node: s.Statement) -> str:
    match node:
        case s.Let(name, type, value):
            return f"let {_typed(name.text, type)} = {show(value)}"
        case s.Assign(target, operator, value):
            return f"{_expression(target, _ATOM)} {operator} {show(value)}"
        case s.Call():
            return _expression(node)
        case s.If(condition, then, (s.If() as chained,)):
            return f"if {show(condition)} {_body(then)} else {show(chained)}"
        case s.If(condition, then):
            return _words("if", show(condition), _body(then), _else(node))
        case s.For(name, source, condition, body):
            where = _clause("where", condition)
            return _words("for", name.text, "in", show(source), where, _body(body))
        case s.Choose(name, source, condition, asking):
            amount = node.amount and _expression(node.amount, _RANGE)
            where = _clause("where", condition)
            question = _question(asking, "choose", amount, name.text, "from", show(source), where)
            return _words(question, node.then is not None and _body(node.then), _else(node))
        case s.Menu(options, asking):
            amount = node.amount and _expression(node.amount, _RANGE)
            return _words(
                _question(asking, "choose", amount), _braces(map(_option, options)), _else(node)
            )
        case s.May(deed, asking, then):
            question = _question(asking, deed and show(deed))
            return _words(question, then and _body(then), _else(node))
        case s.Lasting(amount, unit, body):
            how_long = amount and unit and f"{_expression(amount, _SUM)} {unit.text}"
            moment = node.until and f"until {_hook(node.until, node.subject)}"
            until = moment, _clause("when", node.condition)
            return _words(
                "lasting",
                node.is_next and "next",
                how_long,
                *until,
                _clause("for", node.walker),
                _body(body),
            )
        case s.While(condition, body):
            return f"while {show(condition)} {_body(body)}"
        case s.Break():
            return "break"
        case s.Return(value):
            return _words("return", value and show(value))
        case s.Once(period):
            return f"once: {show(period)}"
        case s.Given(body):
            return f"given {_body(body)}"
        case s.Expect(condition):
            return f"expect {show(condition)}"


def _member(node: s.Member) -> str:
    match node:
        case s.Field(name, s.Literal(str(text)), ":") if "\n" in text:
            return f"{name.text}: {triple_quote(text) or quote(text)}"
        case s.Field(name, value, ":"):
            return f"{name.text}: {show(value)}"
        case s.Field(name, value, operator):
            return f"{name.text} {operator} {show(value)}"
        case s.Group(keyword, id, label, body):
            return _words(keyword.text, id and id.text, _label(label), _body(body))
        case s.Do(block):
            return f"do {_body(block)}"
        case s.Modify(hook, operator, value, condition):
            when = _clause("when", condition)
            return _words(
                "modify",
                node.anyone and "anyone",
                _hook(hook, node.subject),
                operator,
                show(value),
                when,
            )
        case s.Permit(hook, allow, condition):
            verb = "allow" if allow else "forbid"
            return _words(
                verb,
                node.anyone and "anyone",
                _hook(hook, node.subject),
                _clause("when", condition),
            )
        case s.Trigger(hook, anyone, condition, block):
            when = _clause("when", condition)
            order = _clause("before", node.before) or _clause("after", node.after)
            return _words(
                "on", anyone and "anyone", _hook(hook, node.subject), order, when, _body(block)
            )
        case s.Score(value, condition):
            reach = node.last and "last", node.always and "always", node.anyone and "anyone"
            return _words("score", *reach, show(value), _clause("when", condition))


def _declaration(node: s.Declaration) -> str:
    match node:
        case s.Card(kind, id, name, body):
            return _words(kind.text, id.text, _label(name), _body(body))
        case s.Change(verb, kind, target, name, body):
            subject = f"{kind.text} {target.text}" if target else f"every {kind.text}"
            return _words(verb, subject, _label(name), (body or verb != "remove") and _body(body))
        case s.Kind(id, name, extends, traits):
            fields = _braces(map(_parameter, traits))
            return _words(extends and "extend", "kind", id.text, _label(name), fields)
        case s.Enum(id, members):
            return _words("enum", id.text, "{", ", ".join(member.text for member in members), "}")
        case s.Variable(form, id, name, type, per, flags, default, body):
            return _words(
                form,
                _typed(_words(id.text, _label(name)), type),
                _clause("per", per),
                _clause("per", node.per_too),
                _clause("until", node.until),
                *(flag.text for flag in flags),
                _clause("=", default),
                body and _body(body),
            )
        case s.Hook(form, id, parameters, result, body):
            signature = _signature(id, parameters) if parameters else id.text
            return _words(form, _typed(signature, result), body and _body(body))
        case s.Def(id, parameters, block, formula):
            meaning = _clause("=", formula) or _body(block)
            return _words(node.replaces and "replace", "def", _signature(id, parameters), meaning)
        case s.Test(title, block):
            own = node.declarations and f"with {_braces(map(show, node.declarations))}"
            return _words("test", quote(title), own, _body(block))
