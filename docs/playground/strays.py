"""Code in the editor that would do nothing, in silence, such as a hook outside its class."""

import ast
import sys

from docs.playground.script import EDITOR, declared
from kingdoms.core.stacking.registry import lineage


def refuse():
    """Raise at the first in the code that has just run."""
    tree = sys.modules[EDITOR].__tree__
    classes = [means for means in declared().values() if isinstance(means, type)]
    hooks = {n for cls in classes for b in cls.__mro__ if b.__module__ != EDITOR for n in vars(b)}
    options = {name for cls in classes for each in lineage(cls).values() for name in each.options}
    read = _reads(tree)
    for name, node, is_at_margin in _bindings(tree, is_at_margin=True):
        if isinstance(node, ast.FunctionDef):
            is_stray = _first_parameter(node) == "self" or (is_at_margin and name in hooks)
        else:
            is_stray = is_at_margin and name in options
        if is_stray and name not in read:
            where = "outside the class" if is_at_margin else "inside a method"
            words = f"`{name}` is {where}, so it does nothing. Indent it by one step under `class`."
            raise IndentationError(words, (EDITOR, node.lineno, 1, None))
    for hook in ast.walk(tree):
        if isinstance(hook, ast.FunctionDef) and hook.name in hooks:
            _refuse_lost_result(hook)


def _reads(node):
    """The names that code reads, less each function's own variables."""
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Load) else set()
    names = set().union(*map(_reads, ast.iter_child_nodes(node)))
    if isinstance(node, ast.FunctionDef | ast.Lambda):
        own = list(_own_nodes(node))
        names -= {n.arg for n in own if isinstance(n, ast.arg)}
        names -= {n.id for n in own if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return names


def _refuse_lost_result(hook):
    """Python drops what a function returns, if it also yields."""
    nodes = list(_own_nodes(hook))
    if any(isinstance(node, ast.Yield | ast.YieldFrom) for node in nodes):
        for node in nodes:
            if isinstance(node, ast.Return) and _holds_something(node.value):
                words = f"`{hook.name}` yields, so what it returns is lost. Write `yield` here too."
                raise SyntaxError(words, (EDITOR, node.lineno, 1, None))


def _holds_something(value):
    return value is not None and ast.unparse(value) not in ("None", "[]", "()")


def _own_nodes(scope):
    for node in ast.iter_child_nodes(scope):
        if not isinstance(node, ast.FunctionDef | ast.Lambda):
            yield node
            yield from _own_nodes(node)


def _bindings(scope, is_at_margin, is_class=False):
    """Each name that is defined anywhere but in the body of a class."""
    for node in ast.iter_child_nodes(scope):
        if isinstance(node, ast.ClassDef):
            yield from _bindings(node, False, is_class=True)
        elif isinstance(node, ast.FunctionDef):
            if not is_class:
                yield node.name, node, is_at_margin
            yield from _bindings(node, False)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            if isinstance(target, ast.Name) and not is_class:
                yield target.id, node, is_at_margin
        else:
            yield from _bindings(node, is_at_margin, is_class)


def _first_parameter(function):
    return next((each.arg for each in function.args.posonlyargs + function.args.args), None)
