"""What a `generated` block stands for: tables and API entries from the code, and seeds/.

```generated variants kingdomino
```
"""

import inspect
import math
import re
from collections.abc import Callable, Iterable, Sequence

import kingdoms
from docs.tools import api
from docs.tools.pages import ROOT, Block, read
from kingdoms.core.stacking.registry import everything, find
from kingdoms.drawing import svg, tokens
from kingdoms.drawing.emblems import EMBLEMS


def generate(block: Block) -> str:
    """The Markdown for a block. Its words name a function below and that function's argument."""
    _, kind, *arguments = block.info.split()
    if kind == "hooks":
        return hooks(*arguments, uses=uses(block))
    if kind == "api":
        (package,) = arguments
        is_game = package.startswith("kingdoms.games.")
        return api.game(package) if is_game else api.names(package, block.body.split())
    makers = {
        "games": games,
        "variants": variants,
        "options": options,
        "rules": rules,
        "emblems": emblems,
    }
    return makers[kind](*arguments)


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def shipped(game: str | None = None) -> list[kingdoms.Entry]:
    """The catalogue, or one game's part of it, without what examples and plug-ins have added."""
    names = {part.name for part in everything() if part.module.startswith("kingdoms.games.")}
    ours = [entry for entry in kingdoms.catalogue() if entry.name in names]
    return [entry for entry in ours if game in (None, entry.game)]


def games() -> str:
    """For the start page."""
    rows = [
        (
            f"[`{game.name}`](games/{game.name}.md)",
            game.summary,
            _counts(game.players),
            _names(entry.name for entry in shipped(game.name)[1:]),
        )
        for game in shipped()
        if game.name == game.game
    ]
    return table(["Game", "What it is", "Players", "Variants"], rows)


def variants(game: str) -> str:
    rows = [
        (f"`{entry.name}`", entry.summary, _counts(entry.players), _names(entry.aliases))
        for entry in shipped(game)[1:]
    ]
    return table(["Variant", "What it does", "Players", "Also called"], rows)


def options(game: str) -> str:
    rows = [
        (
            f"`{option.name}`",
            f"`{option.default!r}`",
            option.about,
            _counts(entry.players) if option.name == "players" else option.allowed,
            f"`{entry.name}`",
        )
        for entry in shipped(game)
        if isinstance(means := find(entry.name).means, type) or "match" in means
        for option in entry.options
    ]
    return table(["Option", "Default", "Meaning", "Allowed", "Set by"], rows)


def rules(game: str) -> str:
    """The game's file in seeds/, less its title, a heading level down, with an anchor a rule."""
    text = read(ROOT / "seeds" / f"{game}.md").partition("\n")[2]
    text = re.sub(r"^- `([\w-]+)`:", r"- `\1`{ .rule #rule-\1 }:", text, flags=re.M)
    return re.sub(r"^(#+ )", r"#\1", text, flags=re.M)


def emblems() -> str:
    """A picture of every emblem over its name."""
    across, drawn = 9, []
    for number, name in enumerate(EMBLEMS):
        row, column = divmod(number, across)
        figure = tokens.figure(0, 0, kingdoms.Mark(name), 17)
        caption = svg.label(0, 34, name, anchor="middle")
        drawn.append(svg.part(50 + column * 76, 34 + row * 70, figure, caption))
    picture = svg.picture(708, 14 + 70 * math.ceil(len(drawn) / across), "The emblems", *drawn)
    return f"<div>{picture}</div>"


def own_hooks(game: str | None = None) -> dict[str, Callable[..., object]]:
    """The hooks that a game adds to those of `Ruleset`; without a game, those of `Ruleset`."""
    cls = find(game).means if game else kingdoms.Ruleset
    inherited = dir(kingdoms.Ruleset) if game else ()
    return {
        name: member
        for base in reversed(cls.__mro__)
        if issubclass(base, kingdoms.Ruleset) or game
        for name, member in vars(base).items()
        if inspect.isfunction(member) and not name.startswith("_") and name not in inherited
        if not getattr(member, "__final__", False)
    }


def uses(block: Block) -> dict[str, str]:
    """The `hook(parameters): use` lines of a `generated hooks` block."""
    return dict(line.split(": ", 1) for line in block.body.splitlines() if line.strip())


def described(hook: Callable[..., object]) -> tuple[str, str]:
    """What a hook returns and when it is called, from the first paragraph of its docstring."""
    summary = " ".join((inspect.getdoc(hook) or "").split("\n\n")[0].split())
    returns, _, called = summary.partition(" Called ")
    return returns, called[:1].upper() + called[1:]


def call(name: str, hook: Callable[..., object], *, typed: bool = False) -> str:
    """How an override is written: `end_round(self, state, attacker, *, idle)`."""
    words = []
    for each in inspect.signature(hook).parameters.values():
        if each.kind is each.KEYWORD_ONLY and "*" not in words:
            words.append("*")
        has_type = typed and each.annotation is not each.empty
        words.append(f"{each.name}: {_type(each.annotation)}" if has_type else each.name)
    return f"{name}({', '.join(words)})"


def hooks(game: str | None = None, *, uses: dict[str, str]) -> str:
    rows = []
    for name, hook in own_hooks(game).items():
        if (written := call(name, hook)) not in uses:
            raise ValueError(f"The table of hooks needs a line '{written}: its use'.")
        signature = inspect.signature(hook)
        returns, called = described(hook)
        kind = _type(signature.return_annotation)
        called = f"**{_role(name, hook, kind)}.** Called {called[:1].lower()}{called[1:]}"
        rows.append(
            (f"`{call(name, hook, typed=True)}`", uses[written], f"`{kind}`<br>{returns}", called)
        )
    body = table(["Hook", "Override it to", "Returns", "Role"], rows)
    return f'<div class="hooks" markdown>\n\n{body}\n\n</div>'


def _role(name: str, hook: object, returns: str) -> str:
    if hasattr(hook, "_is_step"):
        return "Advances"
    if hasattr(hook, "_sum"):
        return "Adds up"
    return "Acts" if returns == "State" and name != "redeal" else "Answers"


def _type(annotation: object) -> str:
    text = annotation if isinstance(annotation, str) else inspect.formatannotation(annotation)
    text = re.sub(r"\b(\w+\.)+(?=\w)", "", text)
    return re.sub(r"\b[SV]\b", lambda found: {"S": "State", "V": "View"}[found[0]], text)


def _names(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _counts(counts: Sequence[int]) -> str:
    is_range = len(counts) > 1 and list(counts) == list(range(counts[0], counts[-1] + 1))
    return f"{counts[0]}–{counts[-1]}" if is_range else ", ".join(map(str, counts))
