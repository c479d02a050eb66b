"""Turning the JSON in a language model's reply into headings and orders, one on each line."""

import ast
import re
import warnings
from collections.abc import Iterator, Sequence

from warroom.diplomacy.letters.envelope.spans import Sifted, joined
from warroom.diplomacy.letters.message import Line
from warroom.text.lines import visible_lines

# JSON begins a line, or follows a label, a code tick or a tag.
_START = re.compile(r"""(?m)(?:^|[:=`>\]]|\*\*)[ \t]*(?=(?:[\[{]\s*){1,4}["'])""")
_STRING_OR_BRACKET = r""""(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|[\[\]{}]"""
_NOTHING_MORE = r"[\s`*.,;]*(?:[\[<]/\w+[\]>]\s*)*"
# A label of only these words, such as `ANSWER:`, says nothing about the orders.
_EMPTY_LABEL_WORD = r"(?i)my|final|parsable|answer|output|response|reply|result|json|code|orders"

_ORDERS_KEY = (
    r"(?:(?:my|final|new|submitted) )?(?:orders?|moves|actions|commands?|answer)(?: list)?"
)
_SECTION_KEY = r"retreats|builds|disbands|adjustments"
_POWER_KEY = r"(?:my )?(?:power|country|nation)(?: name)?"
_PHASE_KEYS = ("phase", "current phase", "season", "turn", "year")
# Keys that are not the name of a power, even where one could be.
_OTHER_KEY = (
    r".*(?:reason|rational|thought|think|analys|explan|justif|strateg|plan|intent|goal|summar|note"
    r"|comment|message|press|diary|alternat|reject|consider|predict|expect|possible|previous"
    r"|units|cent(?:er|re)s|allies|enemies|content|text).*"
)


def without_json(lines: Sequence[Line]) -> Sifted:
    """Replace JSON with the headings and orders in it, and set aside its other values."""
    text = joined(lines)
    sifted = Sifted([], [])
    if "[" not in text and "{" not in text:
        return Sifted(list(lines), [])

    done = 0
    position = 0
    index = 0
    for start, end, value in _values(text):
        line_start = text.rfind("\n", 0, start) + 1
        index += text.count("\n", position, start)
        position = start
        sifted.kept.extend(lines[done:index])
        done = index + text.count("\n", start, end) + 1

        label = text[line_start:start].strip()
        if not all(re.fullmatch(_EMPTY_LABEL_WORD, word) for word in re.findall(r"\w+", label)):
            sifted.kept.append(Line(lines[index].number, label))
        _Collector(lines[index:done], sifted).add(value)
    sifted.kept.extend(lines[done:])
    return sifted


def _values(text: str) -> Iterator[tuple[int, int, ast.expr]]:
    """Yield the start, the end and the value of each piece of JSON that ends its line."""
    position = 0
    while start := _START.search(text, position):
        end = _end_of_brackets(text, start.end())
        rest_of_line = re.compile(".*").match(text, end)
        assert rest_of_line is not None
        position = rest_of_line.end()
        if re.fullmatch(_NOTHING_MORE, rest_of_line[0]):
            value = _parse(text[start.end() : end])
            if value is not None:
                yield start.end(), end, value


def _end_of_brackets(text: str, start: int) -> int:
    depth = 0
    for token in re.compile(_STRING_OR_BRACKET).finditer(text, start):
        if token[0] in ("[", "{"):
            depth += 1
        elif token[0] in ("]", "}"):
            depth -= 1
            if depth == 0:
                return token.end()
    return len(text)


def _parse(text: str) -> ast.expr | None:
    """Parse JSON as Python, which gives line numbers and allows `'` and a comma at the end."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text.replace("\\/", "/"), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _text(node: ast.AST | None) -> str:
    """The text of a string or a number, or nothing for any other value."""
    if not isinstance(node, ast.Constant) or not isinstance(node.value, str | int):
        return ""
    # JSON writes some characters as two halves.
    return str(node.value).encode("utf-16", "surrogatepass").decode("utf-16", "replace").strip()


def _key(node: ast.AST | None) -> str:
    return _text(node).lower().replace("_", " ")


def _without_kind(text: str) -> str:
    return re.sub("^[af] ", "", text.lower())


class _Collector:
    """Adds the values of one piece of JSON, which was on `lines`, to `sifted`."""

    def __init__(self, lines: Sequence[Line], sifted: Sifted) -> None:
        self._lines = lines
        self._sifted = sifted

    def add(self, node: ast.expr) -> None:
        """Add a value that holds orders."""
        if isinstance(node, ast.List | ast.Set | ast.Tuple):
            for item in node.elts:
                self.add(item)
        elif isinstance(node, ast.Dict):
            self._add_object(node)
        else:
            self._sifted.kept.extend(self._as_lines(node, _text(node)))

    def _as_lines(self, node: ast.expr, text: str) -> list[Line]:
        number = self._lines[node.lineno - 1].number
        return [Line(number, line) for line in visible_lines(text) if line]

    def _add_heading(self, node: ast.expr, text: str) -> None:
        if text:
            self._sifted.kept.extend(self._as_lines(node, f"{text}:"))

    def _set_aside(self, value: ast.expr) -> None:
        for node in ast.walk(value):
            if isinstance(node, ast.Constant):
                self._sifted.set_aside.extend(self._as_lines(node, _text(node)))

    def _add_object(self, node: ast.Dict) -> None:
        pairs = [(key, value) for key, value in zip(node.keys, node.values, strict=True) if key]
        values = {_key(key): value for key, value in pairs}
        if "unit" in values:
            self._add_order_of_unit(values)
            return

        powers = [value for key, value in values.items() if re.fullmatch(_POWER_KEY, key)]
        for power in powers:
            self._add_heading(power, _text(power))
        phase = [values[key] for key in _PHASE_KEYS if key in values]
        if phase:
            self._add_heading(phase[0], " ".join(map(_text, phase)).strip())

        pairs = [(key, value) for key, value in pairs if value not in powers + phase]
        has_orders = any(re.fullmatch(_ORDERS_KEY, key) for key in values)
        has_capitals = any(_text(key).isupper() for key, _ in pairs)
        # A section goes last, because its heading would also apply to the orders below it.
        pairs.sort(key=lambda pair: re.fullmatch(_SECTION_KEY, _key(pair[0])) is not None)
        for key, value in pairs:
            name = _text(key)
            may_be_power = not has_orders and not (has_capitals and name.islower())
            if re.fullmatch(_ORDERS_KEY, _key(key)):
                self.add(value)
            elif re.fullmatch(_SECTION_KEY, _key(key)) or (
                may_be_power and not re.fullmatch(_OTHER_KEY, _key(key))
            ):
                self._add_section(key, value)
            else:
                self._set_aside(value)

    def _add_section(self, key: ast.expr, value: ast.expr) -> None:
        name, text = _text(key), _text(value)
        if text and re.match(r"[AF] ", name):
            self._add_order(value, name)
        elif text:
            self._sifted.kept.extend(self._as_lines(value, f"{name}: {text}"))
        elif any(_text(node) for node in ast.walk(value)):
            self._add_heading(key, name)
            self.add(value)

    def _add_order(self, order: ast.expr, unit: str) -> None:
        """Add an order that may leave out its unit, as in `"A PAR": "- BUR"`."""
        text = _text(order)
        if not _without_kind(text).startswith(_without_kind(unit)):
            text = f"{unit} {text}"
        self._sifted.kept.extend(self._as_lines(order, text))

    def _add_order_of_unit(self, values: dict[str, ast.expr]) -> None:
        """Add an object that is one order, such as `{"unit": "A PAR", "order": "- BUR"}`."""
        unit = values.pop("unit")
        for key in [key for key in values if re.fullmatch(_OTHER_KEY, key)]:
            self._set_aside(values.pop(key))
        if list(values) == ["order"]:
            self._add_order(values["order"], _text(unit))
            return
        # Only the keys say which place is which, so they stay in the line.
        fields = [f"{key} {_text(value)}" for key, value in values.items()]
        words = [re.sub(r"^(?:action|type|order) ", "", field) for field in fields]
        self._sifted.kept.extend(self._as_lines(unit, " ".join([_text(unit), *words])))
