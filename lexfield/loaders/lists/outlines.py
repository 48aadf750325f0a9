"""Dictionaries that are no tables: categories, perhaps nested, each with its words below it.

A nested category is named by its whole path, such as `economy.tax`, as quanteda names it.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lexfield.errors import InputError
from lexfield.loaders.cells import is_number, numbers
from lexfield.loaders.layouts.patterns import Pattern
from lexfield.loaders.lists.entries import Entry, file_stem
from lexfield.loaders.lists.list_layouts import WordsLayout
from lexfield.loaders.lists.sheets import read_lines
from lexfield.words import normalise


def outline_entries(path: Path, encoding: str | None, keys: WordsLayout) -> Iterator[Entry]:
    """Read a line at a time, by a layout's patterns for a heading and for an entry."""
    lines = [
        (place, len(line.expandtabs()) - len(line.expandtabs().lstrip()), line.strip())
        for place, line in enumerate(read_lines(path, encoding), 1)
        if line.strip() and not line.lstrip().startswith("# ")
    ]
    heading, entry = Pattern(keys.heading), Pattern(keys.entry)
    above: list[tuple[int, str]] = []
    entries: list[tuple[str, str, str]] = []
    for (place, depth, text), (_, next_depth, _) in zip(lines, [*lines[1:], (0, 0, "")], strict=False):
        if keys.heading:
            name = (found := heading.fullmatch(text)) and (found.groupdict().get("category") or text)
        else:
            name = text if next_depth > depth else None
        if name:
            above = [*(each for each in above if each[0] < depth), (depth, name.strip())]
            continue
        # Where nothing is indented, an entry stands level with its heading.
        above = above[:1] + [each for each in above[1:] if each[0] < depth]
        parts = found.groupdict() if (found := entry.fullmatch(text)) else {}
        weight = parts.get("weight") or "1"
        if not parts.get("word") or not is_number(weight):
            raise InputError(
                f"{path}, line {place}: {text[:80]!r} is neither a category nor a word. Mend or delete it."
            )
        category = parts.get("category") or ".".join(name for _, name in above) or file_stem(path)
        entries.append((category, parts["word"].strip(), weight))
    weights = numbers((weight for _, _, weight in entries), str(path))
    return (Entry(category, word, weights[weight]) for category, word, weight in entries)


def json_entries(path: Path, encoding: str | None) -> list[Entry]:
    try:
        return list(_nested(json.loads("".join(read_lines(path, encoding))), (), path))
    except (json.JSONDecodeError, RecursionError) as error:
        raise InputError(f"{path} is not JSON that can be read: {error}.") from error


def yaml_entries(path: Path, encoding: str | None) -> list[Entry]:
    import yaml

    text = "".join(read_lines(path, encoding))
    try:
        # An alias could repeat a list without end. Here it is more likely a pattern such as *ness.
        if alias := next((token for token in yaml.scan(text) if isinstance(token, yaml.AliasToken)), None):
            line = alias.start_mark.line + 1
            raise InputError(f"{path}, line {line}: put an entry that begins with * in quotation marks.")
        # The base loader keeps every word as text, where the others would make `no` false.
        # Beside lists, a lone word is a list of one. Without any, it may as well be a word's category.
        has_lists = bool(re.search(r"^\s*- |: \[", text, re.MULTILINE))
        return list(_nested(yaml.load(text, yaml.BaseLoader), (), path, has_lists))
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(f"{path} is not YAML that can be read: {' '.join(str(error).split())}") from error


def yoshikoder_entries(path: Path, encoding: str | None) -> Iterator[Entry]:
    from lxml import etree

    parser = etree.XMLParser(resolve_entities=False, encoding="utf-8")
    try:
        root = etree.fromstring("".join(read_lines(path, encoding)).strip().encode(), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"{path} is not well-formed XML: {error.msg}.") from error
    # Yoshikoder puts all categories inside one that has the dictionary's name.
    outermost = root.findall("cnode")
    wrapper = outermost[0] if len(outermost) == 1 and outermost[0].find("pnode") is None else None
    weights = numbers((pattern.get("score", "") for pattern in root.iter("pnode")), str(path), decimal_marks=".")
    for pattern in root.iter("pnode"):
        names = [node.get("name", "") for node in pattern.iterancestors("cnode") if node is not wrapper]
        if word := pattern.get("name", "").strip():
            yield Entry(".".join(reversed(names)) or file_stem(path), word, weights.get(pattern.get("score", ""), 1.0))


def _nested(value: Any, names: tuple[str, ...], path: Path, lone_words: bool = False) -> Iterator[Entry]:
    value = [value] if lone_words and isinstance(value, str) else value
    category = ".".join(names) or file_stem(path)
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _nested(inner, (*names, name), path, lone_words)
        return
    if not isinstance(value, list) or not all(isinstance(item, str | dict) for item in value):
        raise InputError(f"{path}: {category!r} must be a list of words.")
    for item in value:
        if isinstance(item, dict):
            yield from _nested(item, names, path, lone_words)
        elif normalise(item):
            yield Entry(category, item.strip())
