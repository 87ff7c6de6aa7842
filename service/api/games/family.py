"""The API types of a game's moves or events, each filled from one of the engine's types."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

import strawberry
from strawberry.types import get_object_definition

T = TypeVar("T")


def _attributes(api_type: type) -> list[str]:
    fields = get_object_definition(api_type, strict=True).fields
    return [field.python_name for field in fields if field.base_resolver is None]


class Family(Generic[T]):
    """The types with which one game implements an interface."""

    def __init__(self, interface: type[T]) -> None:
        self.interface = interface
        self._common = _attributes(interface)
        self._members: dict[type, tuple[type[T], dict[str, str]]] = {}

    @property
    def types(self) -> tuple[type[T], ...]:
        return tuple(api_type for api_type, _ in self._members.values())

    def member(
        self, engine_type: type, description: str, **renamed: str
    ) -> Callable[[type[T]], type[T]]:
        """Declare the decorated class as the API type of `engine_type`.

        Each field takes the engine's attribute of the same name, or the one that `renamed` gives.
        """

        def declare(plain: type[T]) -> type[T]:
            api_type = strawberry.type(plain, description=description)
            own = [name for name in _attributes(api_type) if name not in self._common]
            self._members[engine_type] = api_type, {name: renamed.get(name, name) for name in own}
            return api_type

        return declare

    def build(self, value: object, **arguments: Any) -> T:
        """Return the API's object for one of the engine's moves or events.

        `arguments` are the interface's fields and any private ones.
        """
        api_type, sources = self._members[type(value)]
        for name, source in sources.items():
            arguments[name] = getattr(value, source)
        return api_type(**arguments)
