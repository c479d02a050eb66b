"""The palette as CSS: the class that each role has, and the rules that give those their colours."""

from warroom.canvas.canvas import Role
from warroom.canvas.palette import DARK, LIGHT, OWNER_COLOURS, Theme, owner_colours, paper_tint


def css_class(role: Role) -> str:
    """The `class` attribute for text with a role, such as `sea` or `owner o2`.

    It is empty for plain text, and for the symbols of nobody.
    """
    if colours := owner_colours(role):
        return f"owner o{OWNER_COLOURS.index(colours)}"
    if role.kind in ("text", "owner"):
        return ""
    return role.kind


def colour_rules() -> str:
    """The CSS rules that define the colour variables which `page.css` uses."""
    # The atlas is light in both themes.
    rules = [_rule(":root", _theme_variables(LIGHT) | {"--atlas-changed": LIGHT["changed"]})]
    for number, colours in enumerate(OWNER_COLOURS):
        variables = {
            "--owner-background": colours.background,
            "--owner-text": colours.foreground,
            "--owner-tint": paper_tint(colours),
        }
        rules.append(_rule(f".o{number}", variables))

    # The page is dark if the reader chose that, or if the system is dark and the reader did not
    # choose light. It is never dark on paper.
    dark = {"color-scheme": "dark"} | _theme_variables(DARK)
    chosen_by_reader = _rule(":root[data-theme=dark]", dark)
    chosen_by_system = _rule(":root:not([data-theme=light])", dark)
    rules.append(f"@media screen {{ {chosen_by_reader} }}")
    rules.append(f"@media screen and (prefers-color-scheme: dark) {{ {chosen_by_system} }}")
    return "\n".join(rules) + "\n"


def _theme_variables(theme: Theme) -> dict[str, str]:
    return {f"--{name}": colour for name, colour in theme.items()}


def _rule(selector: str, properties: dict[str, str]) -> str:
    declarations = " ".join(f"{name}: {value};" for name, value in properties.items())
    return f"{selector} {{ {declarations} }}"
