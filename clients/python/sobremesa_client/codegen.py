"""Prints Python types for an app's own fragments and operations.

python -m sobremesa_client.codegen schema.graphql fields.graphql > fields.py

It describes what each selects in JSON Schema, of which datamodel-code-generator makes TypedDicts.
"""

import argparse
import json
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import datamodel_code_generator as generator
import graphql

from sobremesa_client.documents import with_fragments

JsonSchema = dict[str, Any]
Selections = Sequence[graphql.SelectionNode]

_SCALARS = {"Int": "integer", "Float": "number", "Boolean": "boolean"}


def reference(name: str) -> JsonSchema:
    return {"$ref": f"#/$defs/{name}"}


def record(properties: Mapping[str, JsonSchema], required: Sequence[str]) -> JsonSchema:
    return {"type": "object", "properties": properties, "required": required}


def capitalised(name: str) -> str:
    return name[0].upper() + name[1:]


def python_types(definitions: Mapping[str, JsonSchema]) -> str:
    """Returns a module with a type for each definition."""
    source = generator.generate(
        json.dumps({"$defs": definitions}),
        input_file_type=generator.InputFileType.JsonSchema,
        output_model_type=generator.DataModelType.TypingTypedDict,
        target_python_version=generator.PythonVersion.PY_311,
        enum_field_as_literal=generator.LiteralType.All,
        custom_file_header="# Generated. Do not edit.",
        skip_root_model=True,
        use_closed_typed_dict=False,
        formatters=[],
    )
    # The generator renames what Python would mangle, but type checkers read it as written.
    return str(source).replace("field__typename", "__typename")


class Shapes:
    """Collects the JSON Schemas of what documents select and of the inputs that they take."""

    def __init__(self, schema: graphql.GraphQLSchema, document: graphql.DocumentNode) -> None:
        self.definitions: dict[str, JsonSchema] = {}
        self._schema = schema
        self.fragments = {
            node.name.value: node
            for node in document.definitions
            if isinstance(node, graphql.FragmentDefinitionNode)
        }
        for name, fragment in self.fragments.items():
            parent = schema.type_map[fragment.type_condition.name.value]
            self.define(name, parent, fragment.selection_set.selections)

    def define(self, name: str, parent: Any, selections: Selections) -> None:
        """Describes a selection. Types of which it selects different fields are its variants."""
        is_abstract = graphql.is_abstract_type(parent)
        variants: dict[tuple[int, ...], list[Any]] = {}
        for each in self._schema.get_possible_types(parent) if is_abstract else [parent]:
            nodes = tuple(id(field) for field, _ in self._fields(each, selections))
            variants.setdefault(nodes, []).append(each)
        if len(variants) == 1:
            (types,) = variants.values()
            self._define_object(name, types[0], selections, {"type": "string"})
            return
        names: list[str] = []
        for types in variants.values():
            names.append(name + (types[0].name if len(types) == 1 else f"Other{len(names)}"))
            typename = {"type": "string", "enum": [each.name for each in types]}
            self._define_object(names[-1], types[0], selections, typename)
        self.definitions[name] = {"anyOf": [reference(each) for each in names]}

    def arguments(self, fields: Mapping[str, Any]) -> JsonSchema:
        """Describes a field's arguments, or an input's fields."""
        required = [name for name, field in fields.items() if graphql.is_required_argument(field)]
        return record({name: self.of(field.type) for name, field in fields.items()}, required)

    def of(self, type_: Any, name: str = "", selections: Selections = ()) -> JsonSchema:
        """Describes a value. If it needs a definition of its own, that gets the name."""
        inner = graphql.get_nullable_type(type_)
        if isinstance(inner, graphql.GraphQLList):
            shape = {"type": "array", "items": self.of(inner.of_type, name, selections)}
        else:
            shape = self._named(inner, name, selections)
        return shape if graphql.is_non_null_type(type_) else {"anyOf": [shape, {"type": "null"}]}

    def _named(self, type_: Any, name: str, selections: Selections) -> JsonSchema:
        # Each service hosts games of its own, with options of their own.
        if graphql.is_scalar_type(type_) or type_.name == "GameKind":
            return {"type": _SCALARS.get(type_.name, "string")}
        if type_.name == "GameOptionsInput":
            return {"type": "object"}
        if graphql.is_enum_type(type_):
            self.definitions[type_.name] = {"type": "string", "enum": list(type_.values)}
        elif graphql.is_input_object_type(type_):
            if type_.name not in self.definitions:
                self.definitions[type_.name] = {}
                self.definitions[type_.name] = self.arguments(type_.fields)
        else:
            match selections:
                case [graphql.FragmentSpreadNode(name=spread)] if (
                    self.fragments[spread.value].type_condition.name.value == type_.name
                ):
                    return reference(spread.value)
            self.define(name, type_, selections)
            return reference(name)
        return reference(type_.name)

    def _define_object(
        self, name: str, type_: Any, selections: Selections, typename: JsonSchema
    ) -> None:
        fields: dict[str, list[graphql.FieldNode]] = {}
        required = {}
        for field, is_certain in self._fields(type_, selections):
            key = (field.alias or field.name).value
            fields.setdefault(key, []).append(field)
            if is_certain:
                required[key] = True
        properties = {}
        for key, nodes in fields.items():
            inner = [each for n in nodes if n.selection_set for each in n.selection_set.selections]
            known = type_.fields.get(nodes[0].name.value)
            properties[key] = (
                self.of(known.type, name + capitalised(key), inner) if known else typename
            )
        self.definitions[name] = record(properties, list(required))

    def _fields(
        self, type_: Any, selections: Selections, is_certain: bool = True
    ) -> Iterator[tuple[graphql.FieldNode, bool]]:
        """Yields what is selected of an object type, and whether no directive can leave it out."""
        for node in selections:
            is_always = is_certain and not node.directives
            if isinstance(node, graphql.FieldNode):
                yield node, is_always
                continue
            fragment: Any = node
            if isinstance(node, graphql.FragmentSpreadNode):
                fragment = self.fragments[node.name.value]
            on = (
                fragment.type_condition
                and self._schema.type_map[fragment.type_condition.name.value]
            )
            if not on or graphql.is_type_sub_type_of(self._schema, type_, on):
                yield from self._fields(type_, fragment.selection_set.selections, is_always)


def module_for(schema: graphql.GraphQLSchema, text: str) -> str:
    """Returns a module with a type and a `Document` for each definition in a text."""
    document = graphql.parse(with_fragments(text))
    rules = [each for each in graphql.specified_rules if each is not graphql.NoUnusedFragmentsRule]
    if errors := graphql.validate(schema, document, rules):
        raise errors[0]
    shapes, constants = Shapes(schema, document), []
    own: list[Any] = list(graphql.parse(text).definitions)
    for node in own:
        if not node.name:
            raise graphql.GraphQLError("Give each operation a name.", node)
        name = capitalised(node.name.value)
        if isinstance(node, graphql.OperationDefinitionNode):
            shapes.define(name, schema.get_root_type(node.operation), node.selection_set.selections)
        whole = "\n".join(dict.fromkeys(_texts(node, shapes.fragments)))
        constants.append(f"{name}Document: Document[{name}] = Document({whole!r})\n")
    types = python_types(shapes.definitions)
    imports = "\nfrom sobremesa_client import Document\nfrom typing "
    return types.replace("\nfrom typing ", imports, 1) + "\n\n" + "".join(constants)


def _texts(node: Any, fragments: Mapping[str, graphql.FragmentDefinitionNode]) -> Iterator[str]:
    """Yields a definition's text, and those of the fragments that it spreads."""
    yield (text := graphql.print_ast(node))
    for name in re.findall(r"\.\.\.(\w+)", text):
        if name in fragments:
            yield from _texts(fragments[name], fragments)


def main() -> None:
    parser = argparse.ArgumentParser(description="Print types for fragments and operations.")
    parser.add_argument("schema", type=Path, help="what `sobremesa schema` prints")
    parser.add_argument("documents", type=Path, nargs="+", help="your own .graphql files")
    arguments = parser.parse_args()
    try:
        schema = graphql.build_schema(arguments.schema.read_text("utf-8-sig"))
        text = "\n".join(path.read_text("utf-8-sig") for path in arguments.documents)
        print(module_for(schema, text), end="")
    except (OSError, UnicodeError, graphql.GraphQLError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
