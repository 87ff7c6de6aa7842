"""Finds the changes to a JSON Schema that would break a program written for the older one.

An input must still take all that it took, with the same defaults. A reply must hold all that it
held, and no other kind of value, though it may gain fields, enum members and members of unions.
"""

from math import inf

_LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minLength", "minItems")
_UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")
# A reply's `Unknown...` alternative only leaves room for later members: none is ever sent.
_PLACEHOLDER = "#/components/schemas/Unknown"


def resolve(document, node):
    """Follows a node's `$ref`, if it has one. Keys beside the reference win."""
    if "$ref" not in node:
        return node
    target = document
    for step in node["$ref"].split("/")[1:]:
        target = target[step]
    return resolve(document, target) | {key: node[key] for key in node.keys() - {"$ref"}}


class Comparison:
    """Compares the schemas of two documents, in which their references are looked up."""

    def __init__(self, old_document, new_document):
        self._old_document, self._new_document = old_document, new_document
        self._compared = set()

    def input_breaks(self, old, new, where):
        was, now = resolve(self._old_document, old), resolve(self._new_document, new)
        if was.get("default") != now.get("default"):
            yield f"{where}: the default {was.get('default')!r} became {now.get('default')!r}"
        if self._is_repeat("input", old, new):
            return
        olds, news = self._alternatives(old, new)
        for kind, was in olds.items():
            if (now := news.get(kind)) is None:
                yield f"{where}: no longer takes {kind}"
                continue
            yield from _narrowings(was, now, where)
            for name in sorted({*now.get("required", ())} - {*was.get("required", ())}):
                yield f"{where}.{name}: is now required"
            yield from _parts(self.input_breaks, was, now, where)

    def reply_breaks(self, old, new, where):
        if self._is_repeat("reply", old, new):
            return
        olds, news = self._alternatives(old, new)
        for kind in sorted(news.keys() - olds.keys()):
            if "typename" not in news[kind].get("properties", {}):
                yield f"{where}: may now be {kind}"
        for kind, was in olds.items():
            if (now := news.get(kind)) is None:
                if kind != "null":
                    yield f"{where}: is no longer {kind}"
                continue
            if "enum" in was:
                if "enum" not in now:
                    yield f"{where}: may now be any text"
                members = now.get("enum", was["enum"])
                yield from (f"{where}: is no longer {m}" for m in was["enum"] if m not in members)
            for name in sorted({*was.get("required", ())} - {*now.get("required", ())}):
                yield f"{where}.{name}: may now be left out"
            yield from _parts(self.reply_breaks, was, now, where)

    def _is_repeat(self, direction, old, new):
        """Tells whether these two named schemas were compared before, and notes that they are."""
        pair = (direction, old.get("$ref"), new.get("$ref"))
        is_repeat = all(pair) and pair in self._compared
        self._compared.add(pair)
        return is_repeat

    def _alternatives(self, old, new):
        return dict(_kinds(self._old_document, old)), dict(_kinds(self._new_document, new))


def _kinds(document, schema):
    """Yields each alternative of a schema, under its `typename` or else its type and format."""
    if schema.get("$ref", "").startswith(_PLACEHOLDER):
        return
    schema = resolve(document, schema)
    if members := schema.get("anyOf") or schema.get("oneOf"):
        for member in members:
            yield from _kinds(document, member)
    elif typename := schema.get("properties", {}).get("typename", {}).get("const"):
        yield typename, schema
    else:
        yield " ".join(filter(None, (schema.get("type", "any"), schema.get("format")))), schema


def _narrowings(was, now, where):
    if "enum" in now:
        lost = [each for each in was.get("enum", ["any text"]) if each not in now["enum"]]
        yield from (f"{where}: no longer takes {each}" for each in lost)
    tighter = [key for key in _LOWER_BOUNDS if now.get(key, -inf) > was.get(key, -inf)]
    tighter += [key for key in _UPPER_BOUNDS if now.get(key, inf) < was.get(key, inf)]
    tighter += [key for key in ("pattern", "const") if key in now and now[key] != was.get(key)]
    yield from (f"{where}: its {key} is now {now[key]}" for key in tighter)


def _parts(compare, was, now, where):
    if "items" in was:
        yield from compare(was["items"], now.get("items", {}), f"{where}[]")
    for name, schema in was.get("properties", {}).items():
        if name in now.get("properties", {}):
            yield from compare(schema, now["properties"][name], f"{where}.{name}")
        else:
            yield f"{where}.{name}: was removed"
