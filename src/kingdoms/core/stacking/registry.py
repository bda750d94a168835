"""The names of games and variants: declaring them, and finding them when they are asked for."""

import os
import sys
import warnings
from collections.abc import Callable, Container, Iterable, Mapping
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from threading import RLock
from typing import NamedTuple, TypeVar

from kingdoms.core.declaring.options import Option, Scalar, declared_options
from kingdoms.core.errors import RulesetError
from kingdoms.core.makeup import is_shipped
from kingdoms.core.protocol import AnyRuleset, Ruleset
from kingdoms.core.stacking.own_keys import own_keys
from kingdoms.core.stacking.slips import refuse_slips
from kingdoms.core.support.words import is_name, quote, suggestion

R = TypeVar("R", bound=AnyRuleset)

SHIPPED = "kingdoms.games"
ENTRY_POINTS = "kingdoms.rulesets"
PLAYERS = Option("players", 2, "How many seats there are", None, (int,), ())

# Any other shipped name may have been a user's before it was ours, and their records hold it.
RESERVED = frozenset({"kingdomino", "game-of-kingdoms", "conquest"})


class Part(NamedTuple):
    """What a name stands for: a class, or the names of several variants."""

    name: str
    aliases: tuple[str, ...]
    summary: str
    module: str
    means: type[AnyRuleset] | tuple[str, ...]

    def __str__(self) -> str:
        what = self.means.__name__ if isinstance(self.means, type) else self.name
        return f"{self.module}.{what}"

    @property
    def is_shipped(self) -> bool:
        """Whether it comes with the library."""
        return self.module.startswith("kingdoms.")

    def gives_way(self, name: str) -> bool:
        """Whether a user's own game or variant may take this name from it."""
        return self.is_shipped and name not in RESERVED


class Declaration(NamedTuple):
    """What a decorator leaves on its class, so that it travels when the class is pickled."""

    name: str
    is_game: bool
    options: dict[str, Option]
    match: Mapping[str, Scalar] = {}  # a game's natural terms, by the names of the options
    wraps: bool = False  # whether it lies over the whole stack of any game


_parts: dict[str, Part] = {}  # by name and by alias
_contested: dict[str, str] = {}  # names that two plug-ins claim, with the message that says so
_searched: set[str] = set()
_revision = 0
_loading_plug_ins = RLock()


def base_game(
    name: str,
    *,
    aliases: Iterable[str] = (),
    match_games: int | None = None,
    match_wins: int | None = None,
    match_losses: int | None = None,
    match_total: int | None = None,
    match_by: str | None = None,
) -> Callable[[type[R]], type[R]]:
    """Register a subclass of `Ruleset` as a new game. Its name and errors are as for `variant`.

    The `match_` arguments say how a [match](../../guides/matches.md) of it naturally goes. By
    default that is for the most wins in three games.
    """
    _check_name(name)
    terms: dict[str, Scalar] = {
        "match_games": match_games,
        "match_wins": match_wins,
        "match_losses": match_losses,
        "match_total": match_total,
        "match_by": match_by,
    }
    match = {option: value for option, value in terms.items() if value is not None}
    return lambda cls: _declare(cls, name, aliases, is_game=True, match=match)


def wrapper(name: str) -> Callable[[type[R]], type[R]]:
    """Register a ruleset that is written like a variant of any game, and wraps its whole stack."""

    def declare(cls: type[R]) -> type[R]:
        register(Part(name, (), (cls.__doc__ or "").strip(), cls.__module__, cls))
        cls._declaration = Declaration(name, False, declared_options(cls, {}), wraps=True)  # type: ignore[attr-defined]
        return cls

    return declare


def variant(name: str, *, aliases: Iterable[str] = ()) -> Callable[[type[R]], type[R]]:
    """Register a subclass of a game, or of another variant, under a name.

    The first line of the class's docstring is its summary, and its annotated attributes are its
    options. The same module may define a name again; running games keep the old class.

    Args:
        name: Lower-case words joined by hyphens. Records hold it, so keep it for good.
        aliases: Other names for it.

    Raises:
        RulesetError: Another module has the name, or an option is declared wrongly.
    """
    _check_name(name)
    return lambda cls: _declare(cls, name, aliases, is_game=False)


def combination(name: str, variants: str, *, summary: str = "") -> None:
    """Register one name for several variants. Records hold the variants, not this name.

    Args:
        name: Lower-case words joined by hyphens.
        variants: Their names, joined by `+`.
        summary: One line for the catalogue.
    """
    module = sys._getframe(1).f_globals.get("__name__", "__main__")
    register(Part(name, (), summary, module, tuple(variants.split("+"))))


def declaration(cls: type) -> Declaration | None:
    """What was declared of this very class, not of its parents."""
    return vars(cls).get("_declaration")


def lineage(cls: type) -> dict[type[AnyRuleset], Declaration]:
    """The declared classes that this one is built from, game first and itself last."""
    return {base: found for base in reversed(cls.__mro__) if (found := declaration(base))}


def _declare(
    cls: type[R],
    name: str,
    aliases: Iterable[str],
    *,
    is_game: bool,
    match: Mapping[str, Scalar] = {},
) -> type[R]:
    if not (isinstance(cls, type) and issubclass(cls, Ruleset)):
        raise RulesetError(f"{quote(name)} must name a subclass of a game or of kingdoms.Ruleset.")
    parents = {base: found for base, found in lineage(cls).items() if base is not cls}
    if is_game and parents:
        raise RulesetError(f"{cls.__name__} builds on a game, so declare it with @variant.")
    if not is_game and not parents:
        raise RulesetError(f"{cls.__name__} builds on no game, so declare it with @base_game.")
    inherited = {"players": PLAYERS}
    for parent in parents.values():
        inherited |= parent.options
    options = {"players": PLAYERS} if is_game else {}
    for base in reversed(cls.__mro__):
        # An undecorated parent of the user's is a mix-in, whose options count as this class's.
        if base not in Ruleset.__mro__ and not any(base in p.__mro__ for p in parents):
            options |= declared_options(base, inherited | options)
    if not is_game:
        if not is_shipped(cls):
            _load_games()
            refuse_slips(cls, {name: part.means for name, part in _parts.items()})
        own_keys([cls])
    summary = (cls.__doc__ or "").strip().partition("\n")[0]
    others = (aliases,) if isinstance(aliases, str) else tuple(aliases)
    register(Part(name, others, summary, cls.__module__, cls))
    cls._declaration = Declaration(name, is_game, options, match)  # type: ignore[attr-defined]
    return cls


def _check_name(name: object) -> None:
    if not is_name(name):
        raise RulesetError(
            f"A name is lower-case words joined by hyphens, as in @variant('my-rule'), "
            f"not {quote(name)}."
        )


class _Clash(RulesetError):
    """Two modules want one name."""

    name: str


def register(part: Part) -> None:
    global _revision
    if not part.is_shipped:
        _load_games()  # so that who gets a name does not depend on what has been used yet
    rivals = {}
    for name in part.name, *part.aliases:
        _check_name(name)
        holder = _parts.get(name)
        if holder and (holder.module, holder.name) != (part.module, part.name):
            if holder.gives_way(name) == part.gives_way(name):
                clash = _Clash(f"Both {holder} and {part} claim the name {name!r}.")
                clash.name = name
                raise clash
            rivals[name] = holder
    if part.is_shipped:
        _enter(part, without=rivals)
    else:
        for holder in set(rivals.values()):
            _enter(holder, without=rivals)
        _enter(part)
    _revision += 1


def _enter(part: Part, without: Container[str] = ()) -> None:
    """List a part in place of its earlier self. Records need its main name, so aliases do too."""
    for name, earlier in list(_parts.items()):
        if (earlier.module, earlier.name) == (part.module, part.name):
            del _parts[name]
    if part.name not in without:
        aliases = tuple(alias for alias in part.aliases if alias not in without)
        _parts.update(dict.fromkeys((part.name, *aliases), part._replace(aliases=aliases)))


def revision() -> int:
    """A number that changes whenever the meaning of a name may have."""
    return _revision + len(_contested)


def find(written: str) -> Part:
    """What a name means, importing no more than it takes to tell."""
    name = "-".join(written.lower().replace("_", " ").split())
    if name not in _parts and (module := _shipped().get(name)):
        import_module(module)
    if name not in _parts:
        _load_games()
    if name not in _parts or (_parts[name].gives_way(name) and _may_have_plug_ins()):
        _load_plug_ins()
    if name in _contested:
        raise RulesetError(_contested[name])
    if name not in _parts:
        raise RulesetError(
            f"No game or variant is called {quote(written)}. {suggestion(name, _parts)} "
            "If it is your own, first import or --load its file."
        )
    part = _parts[name]
    if part.is_shipped and isinstance(part.means, tuple):
        for member in map(find, part.means):
            if not member.is_shipped:
                raise RulesetError(
                    f"{name} includes the library's {member.name}, but {member} has that name "
                    "here. Rename yours to play both."
                )
    return part


def everything() -> list[Part]:
    """All that has a name, shipped, installed or defined so far."""
    _load_games()
    _load_plug_ins()
    return [part for name, part in list(_parts.items()) if name == part.name]


@cache
def _shipped() -> dict[str, str]:
    """The module of each shipped game and variant, by the name that its file suggests."""
    modules = {"match": "kingdoms.core.matches.rules"}
    for game in _modules_in():
        for path in [game], *([game, "variants", name] for name in _modules_in(game, "variants")):
            modules[path[-1].replace("_", "-")] = ".".join([SHIPPED, *path])
    return modules


def _modules_in(*folders: str) -> list[str]:
    folder = os.path.join(import_module(SHIPPED).__path__[0], *folders)
    names = sorted(module.name for module in iter_modules([folder]))
    return [name for name in names if name.isidentifier() and not name.startswith("_")]


def _load_games() -> None:
    for module in _shipped().values():
        import_module(module)


def _may_have_plug_ins() -> bool:
    """A quick look, since importing the proper way to tell would add a third to every start."""
    return "importlib.metadata" in sys.modules or any(map(_may_list_ours, sys.path))


@cache
def _may_list_ours(folder: str) -> bool:
    if not os.path.isdir(folder or "."):
        return os.path.exists(folder)  # an archive
    for name in os.listdir(folder or "."):
        listed = os.path.join(folder, name, "entry_points.txt")
        if name.endswith("-info") and os.path.exists(listed):
            with open(listed, "rb") as file:
                if ENTRY_POINTS.encode() in file.read():
                    return True
    return False


def _load_plug_ins() -> None:
    from importlib.metadata import entry_points  # slow to import, and seldom needed

    with _loading_plug_ins:
        if ENTRY_POINTS in _searched:
            return
        _searched.add(ENTRY_POINTS)
        before = {name for name, part in _parts.items() if not part.gives_way(name)}
        for entry in entry_points(group=ENTRY_POINTS):
            try:
                entry.load()
            except (Exception, SystemExit) as error:
                # Between two plug-ins, import order must not decide what a record means.
                if isinstance(error, _Clash) and error.name not in before:
                    _contested[error.name] = str(error)
                warnings.warn(
                    f"The kingdoms plug-in {entry.name!r} ({entry.value}) did not load: {error}",
                    RuntimeWarning,
                    stacklevel=2,
                )
