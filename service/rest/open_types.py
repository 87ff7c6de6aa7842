"""Leaves room in the OpenAPI document for the enum members and types of later releases.

Generated clients raise on whatever their document rules out. So wherever a reply holds an enum or
a union, the document also allows a placeholder, named `Unknown...`, that takes the rest. An enum's
own schema stays closed, since inputs use it and clients get their constants from it.
"""

from typing import Any

from service.api.games.game_api import GameMove, TableEvent
from service.rest.reflection import fields_of
from service.rest.rendering import DISCRIMINATOR
from service.rest.schemas import Schema, reference

_UNKNOWN_MEMBER = "UnknownEnumMember"
_INTERFACE_FIELDS = {each.__name__: list(fields_of(each)) for each in (GameMove, TableEvent)}


def open_reply_types(document: dict[str, Any]) -> None:
    """Opens, in place, every enum and union that a reply can hold."""
    schemas = document["components"]["schemas"]
    # Generators would otherwise name this enum after its place in an `anyOf`.
    problem = schemas["Problem"]["properties"]
    schemas["ProblemCode"] = problem["code"]
    code = reference("ProblemCode") | {"description": problem["code"]["description"]}
    schemas["Problem"] = schemas["Problem"] | {"properties": problem | {"code": code}}

    operations = [each for path in document["paths"].values() for each in path.values()]
    replies = [each["responses"] for each in (*operations, document["components"])]
    in_replies = _names_reached(replies, schemas)
    enums = {name for name in in_replies if "enum" in schemas[name]}
    for operation in operations:
        operation["responses"] = _with_open_enums(operation["responses"], enums)
    for name in in_replies:
        schemas[name] = _with_open_enums(schemas[name], enums)
    for name in in_replies:
        if "discriminator" in schemas[name]:
            schemas[f"Unknown{name}"] = _unknown_type(name, schemas)
            # It goes last, because some generated clients take the first alternative that fits.
            schemas[name]["oneOf"].append(reference(f"Unknown{name}"))
    schemas[_UNKNOWN_MEMBER] = {
        "type": "string",
        "description": "A member that a later release adds to an enum.",
    }
    document["components"]["schemas"] = dict(sorted(schemas.items()))


def _name(schema: Schema) -> str:
    """Gives the name of the schema that this one refers to, or "" if it refers to none."""
    kind, _, name = str(schema.get("$ref", "")).rpartition("/")
    return name if kind.endswith("/schemas") else ""


def _names_reached(start: Any, schemas: dict[str, Schema]) -> set[str]:
    names, pending = set(), [start]
    while pending:
        node = pending.pop()
        if isinstance(node, list):
            pending += node
        elif isinstance(node, dict):
            pending += node.values()
            if (name := _name(node)) and name not in names:
                names.add(name)
                pending.append(schemas[name])
    return names


def _with_open_enums(node: Any, enums: set[str]) -> Any:
    """Copies a schema, and allows an unknown member wherever it refers to one of the enums."""
    if isinstance(node, list):
        return [_with_open_enums(each, enums) for each in node]
    if not isinstance(node, dict):
        return node
    if _name(node) in enums:
        rest = {key: value for key, value in node.items() if key != "$ref"}
        return {"anyOf": [reference(_name(node)), reference(_UNKNOWN_MEMBER)], **rest}
    copy = {key: _with_open_enums(value, enums) for key, value in node.items()}
    if "anyOf" in copy:
        copy["anyOf"] = [each for member in copy["anyOf"] for each in member.get("anyOf", [member])]
    return copy


def _unknown_type(union: str, schemas: dict[str, Schema]) -> Schema:
    """Describes a later member of a union. It has the fields of its interface, if any."""
    known = list(schemas[union]["discriminator"]["mapping"])
    tag = {"type": "string", "not": {"enum": known}, "description": "Tells the types apart."}
    fields = schemas[known[0]]["properties"]
    properties = {DISCRIMINATOR: tag} | {n: fields[n] for n in _INTERFACE_FIELDS.get(union, ())}
    return {
        "type": "object",
        "description": f"A type that a later release adds to {union}.",
        "properties": properties,
        "required": list(properties),
    }
