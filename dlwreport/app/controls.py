"""Form controls that carry their own edit of the choices, which `static/app.js` sends on. All text is escaped.

By its `data-key`, the focus finds a control again once the page is redrawn.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from htmltools import Tag, TagChild, tags

from dlwreport.app.choices import Path, as_list, chosen
from dlwreport.app.wording import LABELS, worded
from dlwreport.app.workspace import Workspace

Edit = Mapping[str, Any]


def button(text: str, action: Edit, name: str | None = None, **attributes: Any) -> Tag:
    edit = json.dumps(action)
    return tags.button(text, type="button", data_edit=edit, data_key=edit, aria_label=name, **attributes)


def labelled(label: str, control: TagChild, hint: str = "") -> Tag:
    return tags.label(tags.span(label), control, hint and tags.small(hint), class_="field")


def edits(name: str, options: Iterable[tuple[str, Edit | None]], selected: int = 0) -> Tag:
    """A list in which each option has an edit of its own."""
    items = [
        tags.option(text, data_edit=json.dumps(edit) if edit else None, selected=at == selected or None)
        for at, (text, edit) in enumerate(options)
    ]
    return tags.select(*items, aria_label=name, data_key=name)


def folded(summary: str, *contents: TagChild, is_open: bool = False) -> Tag:
    return tags.details(tags.summary(summary, data_key=summary), *contents, open=is_open or None, data_fold=summary)


def _label(path: Path) -> str:
    return LABELS[".".join(path)]


class Form:
    """Controls that show a workspace's choices. Each takes up the problems that name its parameter."""

    def __init__(self, space: Workspace, names: Mapping[str, str] | None = None) -> None:
        """`names` are for what is chosen, but is not among a list's options."""
        self._choices, self._problems, self._names = space.choices, space.inspection.problems, names or {}

    def _name(self, key: str) -> str:
        return self._names.get(key, key)

    def _beside(self, path: Path, control: Tag) -> Tag:
        key = ".".join(path)
        own = [each for each in self._problems if getattr(each, "facts", {}).get("field") == key]
        return tags.div(control, *(tags.p(worded(each), class_="problem") for each in own))

    def select(self, path: Path, options: Mapping[str, str], hint: str = "") -> Tag:
        """The option "" leaves the parameter unset."""
        label, value = _label(path), chosen(self._choices, path)
        value = "" if value is None else ", ".join(as_list(value))
        if value not in options:
            options = {key: text for key, text in options.items() if text != self._name(value)}
            options |= {value: self._name(value)}
        listed = edits(
            label, ((text, {"path": path, "set": key}) for key, text in options.items()), list(options).index(value)
        )
        return self._beside(path, labelled(label, listed, hint))

    def text(self, path: Path, hint: str = "", many: bool = False, label: str = "") -> Tag:
        """With `many`, semicolons part the items of a list."""
        label = label or _label(path)
        value, edit = "; ".join(as_list(chosen(self._choices, path))), json.dumps({"path": path})
        control = tags.input(type="text", value=value, data_edit=edit, data_key=label, data_many=many or None)
        return self._beside(path, labelled(label, control, hint))

    def tick(self, label: str, path: Path, item: str, default: Sequence[str] | None = None) -> Tag:
        """Whether `item` is in the list at `path`."""
        present = chosen(self._choices, path)
        edit = {"path": path, "item": item} | ({} if default is None else {"default": default})
        is_ticked = item in (default or () if present is None else as_list(present))
        box = tags.input(
            type="checkbox", checked=is_ticked or None, data_edit=json.dumps(edit), data_key=json.dumps([path, item])
        )
        return tags.label(box, label, class_="tick")

    def several(self, path: Path, options: Mapping[str, str], hint: str = "") -> Tag:
        """Items that read alike are one thing under two names, and are shown and removed as one."""
        label = _label(path)
        present: dict[str, list[Edit]] = {}
        for key in as_list(chosen(self._choices, path)):
            present.setdefault(options.get(key) or self._name(key), []).append({"path": path, "drop": key})
        more = [(text, {"path": path, "add": key}) for key, text in options.items() if text not in present]
        chips = [tags.li(name, button("×", {"each": drops}, f"Remove {name}")) for name, drops in present.items()]
        control = labelled(label, edits(label, [("Add…", None), *more]), hint)
        return self._beside(path, tags.div(control, (chips and tags.ul(*chips, class_="chips")) or None))

    def one_of(self, path: Path, options: Mapping[str, tuple[str, str]], default: str) -> Tag:
        label, value, cards = _label(path), chosen(self._choices, path) or default, []
        for key, (title, about) in options.items():
            edit = json.dumps({"path": path, "set": key})
            radio = tags.input(type="radio", name=label, checked=key == value or None, data_edit=edit, data_key=edit)
            cards.append(tags.label(radio, tags.strong(title), tags.small(about), class_="card"))
        return self._beside(path, tags.fieldset(tags.legend(label), tags.div(*cards, class_="cards")))
