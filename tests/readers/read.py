"""Opens an export with a reader that owes nothing to Prumo, and prints what it holds as JSON."""
import csv
import json
import sqlite3
import sys


def xlsx(path):
    import openpyxl

    def value(cell):
        assert cell.data_type != "f", f"{cell.coordinate} is a formula"
        return {"date": cell.value.date().isoformat()} if cell.is_date and cell.value else cell.value

    def sheet(it):
        return {"rows": [[value(cell) for cell in row] for row in it.rows], "frozen": it.freeze_panes,
                "formats": [cell.number_format for cell in it[2]], "bold": it["A1"].font.bold}

    book = openpyxl.load_workbook(path)
    return {"sheets": {it.title: sheet(it) for it in book}, "year": book.properties.modified.year}


def sqlite(path):
    database = sqlite3.connect(path)
    database.row_factory = sqlite3.Row
    rows = lambda name: [dict(row) for row in database.execute('SELECT * FROM "%s"' % name.replace('"', '""'))]
    return {name: rows(name) for name, in database.execute("SELECT name FROM sqlite_master").fetchall()}


def table(path, delimiter=","):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter, strict=True))


def schema(path, data):
    from jsonschema import Draft202012Validator as Validator

    schema, data = (json.load(open(it, encoding="utf-8")) for it in (path, data))
    Validator.check_schema(schema)
    return [error.validator for error in Validator(schema).iter_errors(data)]


def gdscript(path):
    from gdtoolkit.parser import parser

    parser.disable_grammar_caching()
    tree = parser.parse(open(path, encoding="utf-8").read())
    return {str(it.children[0]): str(it.children[1]) for it in tree.find_data("class_var_typed")}


def markdown(path):
    from markdown_it import MarkdownIt

    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(open(path, encoding="utf-8").read())
    text = lambda it: it.content if it.type == "text" else "\n" if it.content == "<br>" else f"[{it.type}]"
    return ["".join(map(text, token.children)) for token in tokens if token.type == "inline"]


print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
