"""Prints an oracle's JSON from the index store that Swift's compiler wrote.

    index_store.py LIBRARY STORE ROOT
"""
import ctypes as c
import json
import os
import sys

library, store_path, root = sys.argv[1:]
lib = c.CDLL(library)
P = c.c_void_p


class Text(c.Structure):
    _fields_ = [("data", P), ("length", c.c_size_t)]

    def __str__(self):
        return c.string_at(self.data, self.length).decode() if self.length else ""


def call(name, result, *args):
    function = getattr(lib, "indexstore_" + name)
    function.restype = result
    return function(*(P(arg) if isinstance(arg, int) else arg for arg in args))


def each(name, kind, visit, *args):
    """The items are valid only during the visit."""
    call(name + "_apply_f", c.c_bool, *args, None, c.CFUNCTYPE(c.c_bool, P, kind)(lambda _, item: visit(item) or True))


NAMES = {5: "enum", 6: "struct", 7: "class", 8: "protocol", 11: "alias", 12: "function", 13: "variable"}
MEMBERS = {15: "case", 16: "method", 17: "method", 18: "method", 19: "property", 20: "property", 21: "property"}
DECLARED, IMPLICIT, OVERRIDES, LOCAL = 3, 1 << 8, 1 << 11, 1 << 7
ASSOCIATED_TYPE, TYPE_PARAMETER, RECORD = 1012, 1013, 2
symbols, bindings, records = {}, [], {}


def describe(symbol):
    """Its name, and its id if it is scored: not an initializer, an accessor, an operator, a parameter or a local."""
    name = str(call("symbol_get_name", Text, symbol)).split("(")[0]
    kind, subkind = call("symbol_get_kind", c.c_int, symbol), call("symbol_get_subkind", c.c_int, symbol)
    is_local = call("symbol_get_properties", c.c_uint64, symbol) & LOCAL or subkind == TYPE_PARAMETER
    if is_local or subkind not in (0, ASSOCIATED_TYPE) or kind not in {**NAMES, **MEMBERS}:
        return name, None, "name"
    usr = str(call("symbol_get_usr", Text, symbol))
    symbols.setdefault(usr, {"name": name, "kind": NAMES.get(kind) or MEMBERS[kind], "related": []})
    return name, usr, "member" if kind in MEMBERS else "name"


def read_occurrence(file, lines, occurrence):
    name, usr, role = describe(call("occurrence_get_symbol", P, occurrence))

    def relate(relation):
        if usr and call("symbol_relation_get_roles", c.c_uint64, relation) & OVERRIDES:
            other = describe(call("symbol_relation_get_symbol", P, relation))[1]
            symbols[usr]["related"] += [other] if other else []

    each("occurrence_relations", P, relate, occurrence)
    roles, line, column = call("occurrence_get_roles", c.c_uint64, occurrence), c.c_uint(), c.c_uint()
    call("occurrence_get_line_col", None, occurrence, c.byref(line), c.byref(column))
    if roles & IMPLICIT or not 0 < line.value <= len(lines):
        return
    text, start = lines[line.value - 1], column.value - 1
    start += text[start : start + 1] == b"`"
    # `Self`, `init` and `callAsFunction` stand for what they do not spell.
    if text[start:].startswith(name.encode()):
        bindings.append([file, line.value - 1, start, "declaration" if usr and roles & DECLARED else role, [usr] if usr else []])


def read_dependency(dependency):
    file = os.path.relpath(str(call("unit_dependency_get_filepath", Text, dependency)) or "/", root)
    if call("unit_dependency_get_kind", c.c_int, dependency) == RECORD and file.endswith(".swift") and file[0] != ".":
        records[str(call("unit_dependency_get_name", Text, dependency))] = file


def read_unit(name):
    each("unit_reader_dependencies", P, read_dependency, call("unit_reader_create", P, store, str(name).encode(), None))


store = call("store_create", P, store_path.encode(), None)
each("store_units", Text, read_unit, store, 1)
for record, file in records.items():
    with open(os.path.join(root, file), "rb") as source:
        lines = source.read().split(b"\n")
    reader = call("record_reader_create", P, store, record.encode(), None)
    each("record_reader_occurrences", P, lambda item: read_occurrence(file, lines, item), reader)
json.dump({"oracle": "swiftc 6.0.3", "columns": "bytes", "symbols": symbols, "bindings": bindings}, sys.stdout)
