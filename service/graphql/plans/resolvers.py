"""Calls a field's Python function without the layers that Strawberry wraps around it."""

from collections.abc import Callable
from dataclasses import MISSING
from functools import cache
from typing import Any

from graphql import (
    GraphQLInputObjectType,
    GraphQLList,
    get_argument_values,
    get_named_type,
    get_nullable_type,
    is_leaf_type,
)
from strawberry import UNSET, Schema
from strawberry.relay import GlobalID
from strawberry.types.base import StrawberryContainer, StrawberryMaybe
from strawberry.types.field import StrawberryField

from service.api.strawberry_internals import declaration_of, wrap_info
from service.api.writers import Constant, Reader
from service.graphql.plans.fields import RawPath, Resolver, Run, SelectedField

Convert = Callable[[Any], Any]


class _NotPlainError(Exception):
    """An input needs a conversion that only Strawberry knows."""


def reader_for(schema: Schema, selected: SelectedField) -> Reader | Constant | None:
    """Returns what gets the field's value from its parent alone, if there is one.

    There is one if the field is an attribute, a method that takes only `self`, or a subscription.
    """
    if selected.details[0].node.name.value == "__typename":
        return Constant(selected.parent.name)
    if selected.definition.subscribe:
        return lambda event: event
    field = _plain_field(schema, selected)
    if field is None:
        return None
    if field.base_resolver is None:
        return field.python_name if schema.config.default_resolver is getattr else None
    resolver = field.base_resolver
    if resolver.self_parameter and len(resolver.signature.parameters) == 1:
        return resolver.wrapped_func  # type: ignore[return-value]
    return None


def resolver_for(
    schema: Schema, selected: SelectedField, read: Reader | Constant | None
) -> Resolver:
    """Returns the field's resolver: its reader, a direct call if that is safe, or Strawberry's."""
    match read:
        case Constant(value):
            return lambda _run, _source, _path: value
        case str(name):
            return lambda _run, source, _path: getattr(source, name)
        case method if callable(method):
            return lambda _run, source, _path: method(source)
    field = _plain_field(schema, selected)
    if field and field.base_resolver:
        try:
            return _direct_resolver(schema, selected, field)
        except _NotPlainError:
            pass

    def resolve(run: Run, source: Any, raw_path: RawPath) -> Any:
        arguments = get_argument_values(
            selected.definition, selected.details[0].node, run.variable_values
        )
        function = selected.definition.resolve or run.field_resolver
        return function(source, selected.info(run, raw_path), **arguments)

    return resolve


def _plain_field(schema: Schema, selected: SelectedField) -> StrawberryField | None:
    """Returns Strawberry's definition of the field, unless something wraps its resolver."""
    field = declaration_of(selected.definition)
    if type(field) is not StrawberryField or field.extensions:
        return None
    return None if schema.exception_handlers else field


def _direct_resolver(schema: Schema, selected: SelectedField, field: StrawberryField) -> Resolver:
    resolver: Any = field.base_resolver
    if resolver.parent_parameter or resolver.root_parameter:
        raise _NotPlainError
    function, takes_self = resolver.wrapped_func, bool(resolver.self_parameter)
    info_name = resolver.info_parameter and resolver.info_parameter.name
    definition, node = selected.definition, selected.details[0].node
    converters = _converters(definition.args, ())

    def resolve(run: Run, source: Any, raw_path: RawPath) -> Any:
        keywords = _keywords(converters, get_argument_values(definition, node, run.variable_values))
        if info_name:
            keywords[info_name] = wrap_info(schema, field, selected.info(run, raw_path))
        return function(source, **keywords) if takes_self else function(**keywords)

    return resolve


def _converters(
    inputs: dict[str, Any], enclosing: tuple[Any, ...]
) -> dict[str, tuple[str, Convert | None]]:
    """For each argument or input field, its Python name and its conversion, if it needs one."""
    converters = {}
    for name, each in inputs.items():
        declared = declaration_of(each)
        annotation = declared.type
        while isinstance(annotation, StrawberryContainer):
            if isinstance(annotation, StrawberryMaybe):
                raise _NotPlainError
            annotation = annotation.of_type
        if annotation is GlobalID or get_named_type(each.type) in enclosing:
            raise _NotPlainError
        converters[name] = declared.python_name, _converter(each.type, enclosing)
    return converters


@cache
def _converter(type_: Any, enclosing: tuple[Any, ...]) -> Convert | None:
    type_ = get_nullable_type(type_)
    if is_leaf_type(type_):
        return None
    if isinstance(type_, GraphQLList):
        convert = _converter(type_.of_type, enclosing)
        return lambda items: [_convert(convert, item) for item in items]
    assert isinstance(type_, GraphQLInputObjectType)
    declared = declaration_of(type_)
    if declared.from_input is not None or declared.concrete_of:
        raise _NotPlainError
    converters = _converters(type_.fields, (*enclosing, type_))
    without_default = {
        field.python_name: None
        for field in declared.fields
        if field.default_value is MISSING and field.default_factory is MISSING
    }
    return lambda values: declared.origin(**without_default | _keywords(converters, values))


def _keywords(
    converters: dict[str, tuple[str, Convert | None]], values: dict[str, Any]
) -> dict[str, Any]:
    keywords = {}
    for name, value in values.items():
        python_name, convert = converters[name]
        keywords[python_name] = _convert(convert, value)
    return keywords


def _convert(convert: Convert | None, value: Any) -> Any:
    return value if convert is None or value is None or value is UNSET else convert(value)
