"""Finds, without running it, where the source words something for a user."""

import ast
import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

EVERY = range(20)
# Calls that look these arguments up in the catalogue. Their wrappers and subclasses are found.
TRANSLATING = {
    "t": {0},
    "msg": {0},
    "joined": set(EVERY),
    "library_words": {1},
    "progress": {0},
    "HandrailError": {0, 1, "cause", "remedy"},
}
# Calls that show their first argument as it is.
SHOWING = {
    *("say", "say_list", "print", "warn", "warning", "PlainTextResponse", "working", "notify"),
    *("label", "button", "link", "tooltip", "checkbox", "switch", "input", "textarea", "number"),
    *("expansion", "menu_item", "badge", "heading", "hint", "set_text", "change"),
}
SHOWN_KEYWORDS = {"place", "placeholder"}
AS_TYPED = {"handrail", "1=yes,2=no,3=unknown"}
# Calls whose key is made from a noun.
NOUNS = {"counted": (1, "{{count:,}} {}s"), "check_choice": (0, "There is no {} {{name!r}}.")}
# These speak to programmers, of a fault in their program.
PYTHONS_OWN = {"ValueError", "TypeError", "RuntimeError", "AssertionError", "NotImplementedError"}

_FIELD = re.compile(r"\{[^{}]*\}")
_SENTENCE = re.compile(r"([A-Z][A-Za-z']*|\{\})[,:]? .*[a-z]{2}.*[.?]")


class Site(NamedTuple):
    place: str
    text: str


def has_words(text):
    return bool(re.search("[A-Za-z]{2}", _FIELD.sub("", text)))


def called(call):
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")


def is_text(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def built_text(node):
    """The literal words of an f-string, a sum of texts or a call of format. Else None."""
    match node:
        case ast.JoinedStr(values=parts):
            return "".join(part.value if is_text(part) else "{}" for part in parts)
        case ast.BinOp(left=left, right=right):
            return "{}".join(x.value if is_text(x) else built_text(x) or "" for x in (left, right))
        case ast.Call(func=ast.Attribute(attr="format", value=text)) if is_text(text):
            return text.value
    return None


class Module:
    def __init__(self, file, root):
        self.name = file.relative_to(root).as_posix()
        self.tree = ast.parse(file.read_text("utf-8"))
        self.calls, self.nodes = [], []
        self.scope, self.outer = {}, {}
        self.bound, self.imported = defaultdict(list), {}
        self._read(self.tree, None)

    def _read(self, node, scope):
        self.scope[node] = scope
        self.nodes.append(node)
        match node:
            case ast.Expr(value=ast.Constant()):
                return  # a docstring
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                self.outer[node], scope = scope, node
            case ast.ImportFrom(module=origin, names=names):
                self.imported |= {one.name: origin for one in names}
            case ast.Call():
                self.calls.append(node)
            case (
                ast.Assign(targets=[target, *_], value=value)
                | ast.AnnAssign(target=target, value=value)
                | ast.NamedExpr(target=target, value=value)
            ):
                self._bind(target, value, scope)
            case ast.For(target=target, iter=rows) | ast.comprehension(target=target, iter=rows):
                for row in getattr(rows, "elts", ()):
                    self._bind(target, row, scope)
        for child in ast.iter_child_nodes(node):
            self._read(child, scope)

    def _bind(self, target, value, scope):
        if isinstance(target, ast.Name):
            self.bound[scope, target.id].append(value)
        elif isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
            for one, part in zip(target.elts, value.elts, strict=False):
                self._bind(one, part, scope)

    def leaves(self, node, seen=()):
        """What an expression may stand for, through conditions, variables and tables."""
        match node:
            case ast.IfExp():
                inner = [node.body, node.orelse]
            case ast.BoolOp(values=inner) | ast.Tuple(elts=inner) | ast.List(elts=inner):
                pass
            case ast.Dict(values=inner):
                pass
            case ast.Starred(value=value) | ast.Subscript(value=value):
                inner = [value]
            case ast.Call(func=ast.Attribute(attr="get", value=table)):
                inner = [table, *node.args[1:]]
            case ast.Name(id=name) if node not in seen:
                scope = self.scope[node]
                while scope and (scope, name) not in self.bound:
                    scope = self.outer[scope]
                inner = self.bound.get((scope, name), [])
                yield node
            case _:
                inner = []
                yield node
        for one in inner:
            yield from self.leaves(one, (*seen, node))

    def full_name(self, name):
        """Wrappers in different modules may share a name."""
        own = f"handrail.{self.name.removesuffix('.py').removesuffix('/__init__')}".replace(
            "/", "."
        )
        return name if name in TRANSLATING else (self.imported.get(name, own), name)

    def makes_key(self, node):
        function = self.scope.get(node)
        while self.outer.get(function):
            function = self.outer[function]
        return getattr(function, "name", "") in NOUNS

    def site(self, node, text):
        return Site(f"{self.name}:{node.lineno}", text)


class Source:
    def __init__(self, root: Path):
        self.modules = [Module(file, root) for file in sorted(root.rglob("*.py"))]
        self.sinks = defaultdict(set, {name: set(at) for name, at in TRANSLATING.items()})
        while self._find_wrappers():
            pass

    def _arguments(self, module, call):
        """Those that the call translates."""
        name, given = called(call), call.args
        if name in ("map", "partial") and given:
            name = getattr(given[0], "id", None) or getattr(given[0], "attr", "")
            given = given[1:]
        at = self.sinks.get(module.full_name(name), ())
        for position, one in enumerate(given):
            if position in at:
                yield one
            if isinstance(one, ast.Starred):
                break  # the later positions are not known
        yield from (one.value for one in call.keywords if one.arg in at)

    def _find_wrappers(self):
        before = sum(map(len, self.sinks.values()))
        for module in self.modules:
            for node in module.tree.body:
                for base in getattr(node, "bases", ()):
                    if at := self.sinks.get(module.full_name(getattr(base, "id", ""))):
                        self.sinks[module.full_name(node.name)] |= at
            for call in module.calls:
                function = module.scope[call]
                for argument in self._arguments(module, call) if function else ():
                    names = {getattr(leaf, "id", None) for leaf in module.leaves(argument)}
                    own = [one.arg for one in function.args.posonlyargs + function.args.args]
                    own = [name for name in own if name not in ("self", "cls")]
                    for name in names & {*own, *(one.arg for one in function.args.kwonlyargs)}:
                        positions = [own.index(name)] if name in own else []
                        self.sinks[module.full_name(function.name)] |= {name, *positions}
        return sum(map(len, self.sinks.values())) > before

    def _translated(self):
        for module in self.modules:
            for call in module.calls:
                for argument in self._arguments(module, call):
                    yield from ((module, leaf) for leaf in module.leaves(argument))

    def keys(self):
        """The texts that are looked up in a catalogue."""
        for module, leaf in self._translated():
            if is_text(leaf) and has_words(leaf.value):
                yield module.site(leaf, leaf.value)
        for module in self.modules:
            for call in module.calls:
                position, key = NOUNS.get(called(call), (None, ""))
                for leaf in (
                    module.leaves(call.args[position]) if key and call.args[position:] else ()
                ):
                    if is_text(leaf):
                        yield module.site(leaf, key.format(leaf.value))

    def built_keys(self):
        """Texts that are put together before they are looked up, and so are never found."""
        for module, leaf in self._translated():
            if has_words(text := built_text(leaf) or "") and not module.makes_key(leaf):
                yield module.site(leaf, text)

    def shown_as_written(self):
        """English that is shown, or fills a field, without being looked up."""
        for module in self.modules:
            shown = [
                node.value
                for node in module.nodes
                if isinstance(node, ast.Assign | ast.AugAssign)
                for target in getattr(node, "targets", None) or [node.target]
                if getattr(target, "attr", "") in ("cause", "remedy", "place", "text")
            ]
            for call in module.calls:
                shown += call.args[:1] if called(call) in SHOWING else []
                fills = called(call) in ("t", "msg")
                shown += [x.value for x in call.keywords if fills or x.arg in SHOWN_KEYWORDS]
            for leaf in (leaf for one in shown for leaf in _branches(one)):
                text = leaf.value if is_text(leaf) else built_text(leaf) or ""
                if has_words(text) and text not in AS_TYPED:
                    yield module.site(leaf, text)

    def sentences(self):
        """Every literal that reads like a sentence, wherever it goes."""
        for module in self.modules:
            passed_over = {
                inner
                for node in module.nodes
                if isinstance(node, ast.JoinedStr)
                or (isinstance(node, ast.Call) and called(node) in PYTHONS_OWN)
                for inner in ast.walk(node)
                if inner is not node
            }
            for node in module.nodes:
                if node not in passed_over and (is_text(node) or isinstance(node, ast.JoinedStr)):
                    text = node.value if is_text(node) else built_text(node)
                    if _SENTENCE.fullmatch(_FIELD.sub("{}", text)) and not module.makes_key(node):
                        yield module.site(node, text)

    def unfilled(self):
        """Calls of `t` and `msg` that lack a field of their sentence."""
        for module in self.modules:
            for call in module.calls:
                given = {one.arg for one in call.keywords}
                if called(call) in ("t", "msg") and call.args and given and None not in given:
                    for leaf in filter(is_text, _branches(call.args[0])):
                        if set(re.findall(r"(?<!\{)\{([a-z_]\w*)[}!:]", leaf.value)) - given:
                            yield module.site(leaf, leaf.value)

    def literals(self):
        return {node.value for module in self.modules for node in module.nodes if is_text(node)}


def _branches(node):
    if isinstance(node, ast.IfExp):
        return [*_branches(node.body), *_branches(node.orelse)]
    return node.values if isinstance(node, ast.BoolOp) else [node]
