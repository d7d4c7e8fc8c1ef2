"""For `make lint`: the styles and scripts use nothing that the README's oldest browsers lack, by MDN's tables.

    python -m tests.oldest_browsers path/to/browser-compat-data/data.json

A declaration passes if its rule has the same property with -webkit-, or has already given it in a form that they take.
Of the scripts, it checks the methods of JavaScript's own objects, and not the browser's interfaces.
"""

import json
import re
import sys
from pathlib import Path

import tinycss2

ROOT = Path(__file__).resolve().parent.parent
# A browser that ignores one of these loses nothing that a player needs.
OPTIONAL = {
    *("scrollbar-width", "print-color-adjust", "resize", "accent-color", "overscroll-behavior", "cursor", "hyphens"),
    *("break-after", "font-family", "@page"),
    # Safari 15.4 has these in a grid. In a flex box it falls back on the default, which is mostly the same.
    *("start", "end"),
}
BUILT_IN = ("Array", "String", "Object", "Promise", "Map", "Set", "Number", "Math", "JSON")
UNITS = {r"[dsl]v(h|w|min|max)": "viewport_percentage_units_dynamic", r"cq\w+": "container_query_length_units"}


def claimed():
    line = r"Safari or iPadOS ([\d.]+), Firefox (\d+), Chrome or Edge (\d+)"
    safari, firefox, chrome = re.search(line, (ROOT / "README.md").read_text()).groups()
    return {"safari": safari, "safari_ios": safari, "firefox": firefox, "chrome": chrome, "edge": chrome}


def version(text):
    return [int(part) for part in re.findall(r"\d+", text)] if isinstance(text, str) else []


def lacking(feature, oldest):
    """The browsers that are too old for a feature."""

    def has(support, needed):
        plain = not support.keys() & {"prefix", "alternative_name", "flags"}
        # Some properties were known before they did anything, as `mask` was in Chrome.
        stopgap = support.get("partial_implementation") and "any effect" in str(support.get("notes"))
        added, removed = version(support["version_added"]), version(support.get("version_removed"))
        return (
            plain
            and not stopgap
            and added
            and added <= version(needed)
            and not (removed and removed <= version(needed))
        )

    def statements(browser):
        found = feature["__compat"]["support"][browser]
        return found if isinstance(found, list) else [found]

    if "__compat" not in feature:
        return []
    return [f"{name} {needed}" for name, needed in oldest.items() if not any(has(s, needed) for s in statements(name))]


def flattened(tree):
    """Every feature below one, by its own name. The shallowest wins."""
    children = {name: child for name, child in tree.items() if name != "__compat"}
    deeper = {name: each for child in children.values() for name, each in flattened(child).items()}
    return deeper | children


def tokens_in(tokens):
    for token in tokens:
        yield token
        yield from tokens_in(getattr(token, "arguments", None) or getattr(token, "content", None) or ())


class Checker:
    def __init__(self, data, oldest):
        self.css, self.oldest, self.types = data["css"], oldest, flattened(data["css"]["types"])
        self.builtins = [data["javascript"]["builtins"][name] for name in BUILT_IN]

    def features_of(self, declaration):
        about = self.css["properties"].get(declaration.lower_name, {})
        yield declaration.lower_name, about
        for token in tokens_in(declaration.value):
            if token.type == "ident":
                yield token.value, about.get(token.value, {})
            elif token.type == "function":
                yield f"{token.name}()", self.types.get(token.name, {})
            elif token.type == "dimension":
                yield from (
                    (token.unit, self.types[name]) for unit, name in UNITS.items() if re.fullmatch(unit, token.unit)
                )

    def faults(self, node, features):
        found = ((name, lacking(feature, self.oldest)) for name, feature in features if name not in OPTIONAL)
        return [f"{node.source_line}: {name} is not in {', '.join(old)}" for name, old in found if old]

    def in_block(self, nodes):
        given = {node.lower_name[8:] for node in nodes if getattr(node, "lower_name", "").startswith("-webkit-")}
        for node in nodes:
            if node.type == "declaration":
                name = node.lower_name.removeprefix("-webkit-")
                if name == node.lower_name and name not in given | OPTIONAL:
                    yield from self.faults(node, self.features_of(node))
                given.add(name)
            elif node.type == "at-rule":
                yield from self.faults(node, [(f"@{node.at_keyword}", self.css["at-rules"].get(node.at_keyword, {}))])
            elif node.type == "qualified-rule":
                names = re.findall(r":([a-z-]+)", tinycss2.serialize(node.prelude))
                yield from self.faults(node, [(f":{name}", self.css["selectors"].get(name, {})) for name in names])
            if getattr(node, "content", None):
                inside = tinycss2.parse_blocks_contents(node.content)
                if node.type == "qualified-rule" and any(each.type == "qualified-rule" for each in inside):
                    yield from self.faults(node, [("nesting", self.css["selectors"]["nesting"])])
                yield from self.in_block(inside)

    def in_stylesheet(self, text):
        return list(self.in_block(tinycss2.parse_stylesheet(text)))

    def in_script(self, text):
        """A method passes if any of JavaScript's objects has had one of that name for long enough."""
        found = []
        for number, line in enumerate(text.splitlines(), 1):
            for name in re.findall(r"\.(\w+)\(", line):
                methods = [each[name] for each in self.builtins if name in each]
                if methods and all(lacking(method, self.oldest) for method in methods):
                    found.append(f"{number}: {name}() is not in {', '.join(lacking(methods[0], self.oldest))}")
        return found


def main(data_file):
    checker = Checker(json.loads(Path(data_file).read_bytes()), claimed())
    checks = {".css": checker.in_stylesheet, ".js": checker.in_script}
    files = sorted(file for file in (ROOT / "static").rglob("*") if file.suffix in checks)
    faults = [f"{file.relative_to(ROOT)}:{fault}" for file in files for fault in checks[file.suffix](file.read_text())]
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main(sys.argv[1])
