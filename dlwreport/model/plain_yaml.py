"""Reading users' YAML: scalars stay as typed, no key stands twice, and depth and size are bounded."""

import re
from typing import Any

import yaml

from dlwreport.errors import InputError
from dlwreport.messages import Message

DEEPEST, MOST_VALUES, MOST_BYTES = 20, 20_000, 1_000_000
_FALSE_SPACE = re.compile(r"(^ *|[:-])[\t\xa0\u202f]")


class _TextLoader(yaml.SafeLoader):
    """Leaves scalars as typed, so that the code `007` and the region `NO` survive; pydantic converts them."""

    yaml_implicit_resolvers = {
        first: [(tag, pattern) for tag, pattern in resolvers if tag.endswith(":null")]
        for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }

    def __init__(self, text: str | bytes, origin: str) -> None:
        super().__init__(text)
        self._origin = origin
        self._depth = self._values = self._characters = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        event = self.peek_event()
        line = event.start_mark.line + 1
        self._depth += 1
        self._count(getattr(event, "value", ""), self._depth, line)
        node: Any = super().compose_node(parent, index)
        if isinstance(event, yaml.AliasEvent):
            self._count_expanded(node, self._depth, line)
        elif isinstance(node, yaml.MappingNode):
            self._refuse_repeats(node)
        self._depth -= 1
        return node

    def _count(self, text: str, depth: int, line: int) -> None:
        self._values, self._characters = self._values + 1, self._characters + len(text)
        if depth > DEEPEST:
            raise InputError(Message("nested_too_deeply", where=f"{self._origin}, line {line},", most=DEEPEST))
        if self._values > MOST_VALUES or self._characters > MOST_BYTES:
            raise _too_large(self._origin)

    def _count_expanded(self, node: yaml.Node, depth: int, line: int) -> None:
        """An alias costs what it stands for, since everything downstream sees a copy."""
        if isinstance(node, yaml.ScalarNode):
            return self._count(node.value, depth, line)
        # One that has not ended yet holds its own alias, and so has no bottom.
        self._count("", depth if node.end_mark else DEEPEST + 1, line)
        for entry in node.value:
            for child in entry if isinstance(node, yaml.MappingNode) else [entry]:
                self._count_expanded(child, depth + 1, line)
        return None

    def _refuse_repeats(self, node: yaml.MappingNode) -> None:
        lines: dict[str, int] = {}
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                line = key.start_mark.line + 1
                if key.value in lines:
                    first = lines[key.value]
                    raise InputError(
                        Message("key_repeated", file=self._origin, field=key.value, first=first, second=line)
                    )
                lines[key.value] = line

    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        try:
            return super().construct_object(node, deep)
        except (ValueError, LookupError, AttributeError):
            # PyYAML lets these through for a value that does not fit its tag, such as `!!int many`.
            raise yaml.MarkedYAMLError(problem="the value does not fit its tag", problem_mark=node.start_mark) from None


def _too_large(origin: str) -> InputError:
    return InputError(Message("study_too_large", file=origin, values=MOST_VALUES, megabytes=MOST_BYTES / 1e6))


def parse_yaml(text: str | bytes, origin: str) -> Any:
    if len(text) > MOST_BYTES:
        raise _too_large(origin)
    try:
        return _TextLoader(text, origin).get_single_data()
    except yaml.YAMLError as error:
        if isinstance(error, yaml.MarkedYAMLError) and (mark := error.problem_mark):
            # Such a space turns a key into text that runs on, so the parser may stumble a line later.
            lines = list(enumerate((mark.buffer or "").splitlines(), 1))
            for number, line in lines[max(mark.line - 1, 0) : mark.line + 1]:
                if _FALSE_SPACE.search(line):
                    raise InputError(Message("false_space", file=origin, line=number, error=str(error))) from None
        raise InputError(Message("invalid_yaml", file=origin, error=str(error))) from None
