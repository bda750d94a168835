"""The JSON Schema of what `plain` makes of a type."""

import re
import sys
import typing
from collections import abc
from enum import Enum, Flag
from inspect import cleandoc
from itertools import count
from types import NoneType, UnionType
from typing import Any, get_args, get_origin

import attrs

from kingdoms.core.support.data import DATACLASS, HIDEABLE, public_names

Schema = dict[str, Any]

SCALARS = {NoneType: "null", bool: "boolean", int: "integer", float: "number", str: "string"}


class SchemaBuilder:
    """Turns types into schemas. Each class is defined once, by name, and then referred to.

    Args:
        scope: What a name in an annotation means, if the module that wrote it does not say.

    Attributes:
        definitions: The `$defs` so far.
    """

    def __init__(self, scope: dict[str, Any]) -> None:
        self.definitions: dict[str, Schema] = {}
        self._scope = scope
        self._names: dict[type, str] = {}
        self._reading: list[tuple[str | typing.ForwardRef, Any]] = []

    def of(self, kind: Any, owner: Any = None) -> Schema:
        """The schema of a type, or of an annotation as its owner wrote it."""
        if isinstance(kind, str | typing.ForwardRef):
            return self._of_text(kind, owner)
        origin, arguments = get_origin(kind) or kind, get_args(kind)
        if origin is typing.Annotated and any(note is HIDEABLE for note in arguments):
            return either(self.of(arguments[0], owner), self.of(None))
        if origin in (typing.Annotated, typing.Required, typing.NotRequired, typing.Final):
            return self.of(arguments[0], owner)
        if origin in (typing.Union, UnionType):
            return either(*(self.of(each, owner) for each in arguments))
        if origin is typing.Literal:
            return {"enum": [getattr(each, "value", each) for each in arguments]}
        if hasattr(origin, "__supertype__"):
            return self.of(origin.__supertype__, owner)
        if type(origin).__name__ == "TypeAliasType":
            return self.define(origin, origin.__name__, lambda: self.of(origin.__value__, origin))
        if origin is None:
            return {"type": "null"}
        if not isinstance(origin, type) or origin in (Any, object):
            return {}
        if origin in SCALARS:
            return {"type": SCALARS[origin]}
        if origin in self._names or _has_name(origin):
            return self._of_named(origin)
        inner = [self.of(each, owner) for each in arguments if each is not ...] or [{}]
        if issubclass(origin, abc.Mapping):
            return {"type": "object", "additionalProperties": inner[-1] or True}
        if scalar := _scalar(origin):
            return scalar
        if not issubclass(origin, abc.Iterable):
            return {}
        is_fixed = origin is tuple and arguments and ... not in arguments
        length = {"minItems": len(inner), "maxItems": len(inner)} if is_fixed else {}
        return {"type": "array", "items": either(*inner), **length}

    def define(self, cls: Any, name: str, make: abc.Callable[[], Schema]) -> Schema:
        """A reference to the class's definition, which is made if it is the first."""
        if cls not in self._names:
            stem = name = re.sub(r"\W|^[_\d]+", "", name, flags=re.ASCII) or "Piece"
            numbers = count(2)
            while name in self.definitions:
                name = f"{stem}{next(numbers)}"
            self._names[cls] = name
            # The entry comes first, since a class may hold others of its kind.
            self.definitions[name] = definition = {}
            definition.update(make())
        return {"$ref": f"#/$defs/{self._names[cls]}"}

    def definition(self, cls: type) -> Schema:
        """The definition that was made for a class."""
        return self.definitions[self._names[cls]]

    def fields(self, cls: Any, first: Schema | None = None, **given: Schema) -> Schema:
        """An object with a class's fields and properties, after those that come first."""
        about = cleandoc(cls.__doc__ or "")
        notes = dict(re.findall(r"(?m)^    (\w+): (.*(?:\n        .*)*)", about))
        properties = dict(first or {})
        for name in public_names(cls):
            shape = given.get(name) or self._of_field(cls, name)
            member = getattr(cls, name, None)
            note = notes.get(name) or (member.__doc__ if isinstance(member, property) else "")
            # Generators make a second type of a reference that has anything beside it.
            properties[name] = shape if "$ref" in shape else _described(note) | shape
        return _described(about) | closed_object(
            properties | {n: given[n] for n in given if n not in properties}
        )

    def _of_field(self, cls: Any, name: str) -> Schema:
        for base in cls.__mro__:
            member = vars(base).get(name)
            if isinstance(member, property):
                return self.of(_returns(member.fget), member.fget)
            if attrs.has(base):
                field: Any = attrs.fields_dict(base).get(name)
                if field and not field.inherited:
                    return self.of(field.type or Any, base)
            elif _is_annotated(base) and name in getattr(base, "__annotations__", ()):
                return self.of(base.__annotations__[name], base)
        return {}

    def _of_named(self, cls: Any) -> Schema:
        """A reference to a class. `Square` and the TypedDict `SquareJson` have one definition."""
        if cls not in self._names and (method := _own_method(cls)):
            result = self._resolved(_returns(method), method)
            if typing.is_typeddict(result) and result.__name__.endswith("Json"):
                cls = result
        name = cls.__name__.removesuffix("Json") if typing.is_typeddict(cls) else cls.__name__
        return self.define(cls, name, lambda: self._of_class(cls))

    def _of_class(self, cls: Any) -> Schema:
        if issubclass(cls, Enum):
            return _of_enum(cls)
        if method := _own_method(cls):
            return self.of(_returns(method), method)
        if typing.is_typeddict(cls):
            return self._of_typed_dict(cls)
        has_more = any(public_names(sub) != public_names(cls) for sub in cls.__subclasses__())
        return self.fields(cls) | {"additionalProperties": has_more}

    def _of_typed_dict(self, cls: Any) -> Schema:
        kinds = cls.__annotations__
        # Python takes a `NotRequired` key to be required if its annotation is only text.
        always = [name for name in kinds if "NotRequired[" not in str(kinds[name])]
        required = [name for name in always if name in cls.__required_keys__]
        properties = {name: self.of(kind, cls) for name, kind in kinds.items()}
        return _described(cls.__doc__) | closed_object(properties) | {"required": required}

    def _of_text(self, text: str | typing.ForwardRef, owner: Any) -> Schema:
        if (text, owner) in self._reading:
            return {}  # an alias that holds itself
        self._reading.append((text, owner))
        found = self.of(self._resolved(text, owner), owner)
        self._reading.pop()
        return found

    def _resolved(self, annotation: Any, owner: Any) -> Any:
        """What an annotation means, if it is text."""
        written_in = getattr(owner, "__module__", "")
        if isinstance(annotation, typing.ForwardRef):
            # A TypedDict may inherit a key from another module.
            written_in = annotation.__forward_module__ or written_in
            annotation = annotation.__forward_arg__
        if not isinstance(annotation, str):
            return annotation
        module = sys.modules.get(written_in)
        near = getattr(owner, "__globals__", None) or getattr(module, "__dict__", {})
        itself = {owner.__name__: owner} if isinstance(owner, type) else {}
        try:
            return eval(annotation, self._scope | near | itself)
        except Exception:
            return Any  # such as a name that is imported only for type checkers

    def fits(self, schema: Schema, data: Any) -> bool:
        """Whether the data has the types that one of these schemas asks for."""
        if "$ref" in schema:
            return self.fits(self.definitions[schema["$ref"].rpartition("/")[2]], data)
        if "anyOf" in schema:
            return any(self.fits(each, data) for each in schema["anyOf"])
        if "enum" in schema:
            return data in schema["enum"]
        kind, wanted = json_type(data)["type"], schema.get("type")
        if wanted not in (None, kind) and (kind, wanted) != ("integer", "number"):
            return False
        if wanted == "array":
            is_right = schema.get("minItems", len(data)) == len(data)
            return is_right and all(self.fits(schema.get("items", {}), item) for item in data)
        if wanted == "object":
            other = schema.get("additionalProperties", True)
            shapes = {name: schema.get("properties", {}).get(name, other) for name in data}
            return {*schema.get("required", ())} <= data.keys() and all(
                shape if isinstance(shape, bool) else self.fits(shape, data[name])
                for name, shape in shapes.items()
            )
        return True


def closed_object(properties: dict[str, Schema]) -> Schema:
    """An object with these properties and no others."""
    return {
        "type": "object",
        "properties": properties,
        "required": [*properties],
        "additionalProperties": False,
    }


def either(*schemas: Schema) -> Schema:
    """A schema that allows whatever any of these does."""
    choices: list[Schema] = []
    for schema in schemas:
        for choice in schema.get("anyOf", [schema]):
            if choice not in choices:
                choices.append(choice)
    if {} in choices or not choices:
        return {}
    return choices[0] if len(choices) == 1 else {"anyOf": choices}


def json_type(data: Any) -> Schema:
    """The bare JSON type of some data."""
    kinds = {**SCALARS, list: "array", tuple: "array"}
    return {"type": next((n for kind, n in kinds.items() if isinstance(data, kind)), "object")}


def _scalar(cls: type) -> Schema:
    """The schema of the scalar that a class derives from, or else the one that allows anything."""
    return next(({"type": name} for base, name in SCALARS.items() if issubclass(cls, base)), {})


def _of_enum(cls: type[Enum]) -> Schema:
    enums = [base for base in cls.__mro__ if issubclass(base, Enum) and len(base)]
    if not enums or any(base.__subclasses__() for base in enums):
        return _scalar(cls)  # subclasses add members, as they do for a variant's terrain
    values = [member.value for member in cls]
    is_plain = all(type(value) in SCALARS for value in values)
    return {"enum": values} if is_plain and not issubclass(cls, Flag) else {}


def _own_method(cls: type) -> Any:
    """The method with which a class writes its own JSON, if any."""
    return getattr(cls, "to_json", None) or getattr(cls, "to_dict", None)


def _returns(function: Any) -> Any:
    return getattr(function, "__annotations__", {}).get("return", Any)


def _is_annotated(cls: Any) -> bool:
    """Whether it is a named tuple or a dataclass."""
    return hasattr(cls, "_fields") or hasattr(cls, DATACLASS)


def _has_name(cls: type) -> bool:
    is_own = any(hasattr(cls, name) for name in ("to_json", "to_dict")) or _is_annotated(cls)
    return is_own or attrs.has(cls) or issubclass(cls, Enum) or typing.is_typeddict(cls)


def _described(doc: str | None) -> Schema:
    words = " ".join((doc or "").partition("\n\n")[0].split())
    return {"description": words} if words else {}
