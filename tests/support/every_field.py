"""Writes a query that selects every field of every type that a query can reach."""

from graphql import get_named_type, is_abstract_type, is_leaf_type, is_required_argument


def every_field_query(schema, without=(), operation="query"):
    """One fragment a type. Each required argument is a variable of its name."""
    fragments, variables = {}, {}

    def arguments(field):
        required = {n: a.type for n, a in field.args.items() if is_required_argument(a)}
        if "tournamentId" in field.args:
            # `tournament` needs it or a code, though neither is required.
            required["tournamentId"] = "ID!"
        variables.update(required)
        return f"({', '.join(f'{name}: ${name}' for name in required)})" if required else ""

    def selection(parent, field):
        type_ = get_named_type(field.type)
        if is_leaf_type(type_):
            return ""
        if parent.name in ("TablePage", "FinishedGame") and type_.name == "GameTable":
            # A whole table is selected once, not for every entry of every page as well.
            return "{ __typename id }"
        members = schema.get_possible_types(type_) if is_abstract_type(type_) else [type_]
        return f"{{ __typename {' '.join(map(spread, members))} }}"

    def alias(type_, name):
        """Only where types that are selected together give one name to different types."""
        kinds = {
            str(member.fields[name].type)
            for abstract in filter(is_abstract_type, schema.type_map.values())
            if schema.is_sub_type(abstract, type_)
            for member in schema.get_possible_types(abstract)
            if name in member.fields
        }
        return f"{type_}_{name}: " if len(kinds) > 1 else ""

    def spread(type_):
        if type_.name not in fragments:
            fields = (
                alias(type_, name) + name + arguments(f) + selection(type_, f)
                for name, f in type_.fields.items()
                if name not in without
            )
            fragments[type_.name] = f"fragment All{type_} on {type_} {{ {' '.join(fields)} }}"
        return f"...All{type_}"

    root = spread(getattr(schema, f"{operation}_type"))
    if operation == "query":
        root = f"__typename {root}"
    declared = ", ".join(f"${name}: {type_}" for name, type_ in variables.items())
    return "\n".join([f"{operation} Everything({declared}) {{ {root} }}", *fragments.values()])


def every_field_variables(table_id, player_id):
    return {
        "id": table_id,
        "tableId": table_id,
        "playerId": player_id,
        "inviteCode": "AAAAAA",
        "moveNumber": 1,
        "afterMove": 1,
        "tournamentId": "none",
        "game": "KUMBHA",
    }
