"""Small files that could take a great deal of memory or time are refused, and honest ones read."""

import base64
import json
import zlib

import pytest

from badugi_lessons import history
from badugi_lessons.course.quiz import MAX_BANK_BYTES, read_bank, seal, unseal
from badugi_lessons.course.quiz.validation import MAX_QUESTIONS
from tests.capped import read_under_cap
from tests.history.files import CASH, PHH, one

from .helpers import BANK

SIZE = 400_000  # Work in the square of this would take minutes.


def notebook_of(unsealed):
    sealed = base64.b64encode(zlib.compress(unsealed.encode())).decode()
    cell = {"cell_type": "code", "source": f'exam = classroom.unseal("""{sealed}""")'}
    return json.dumps({"cells": [cell]})


def repeated(piece, size=SIZE):
    return piece * (size // len(piece.encode()))


def costly_toml(size):
    """Return lines of TOML of about this size, each with the words of its refusal."""
    key = repeated("a.", size) + "b"
    return {
        "dotted key": (f"{key} = 1", "too many dots"),
        "dotted table": (f"[{key}]", "too many dots"),
        "dotted list of tables": (f"[[{key}]]", "too many dots"),
        "dotted key in an inline table": (f"x = {{ {key} = 1 }}", "too many dots"),
        "quoted parts": (repeated("\"a\" . 'b'\t.", size) + "c = 1", "too many dots"),
        "parts that hold quotes": (repeated('"\\"#=".', size) + "c = 1", "too many dots"),
        "key after a long text": (f'x = """a\n\'""""\n{key} = 1', "too many dots"),
        "nested lists": ("x = " + repeated("[", size), "too deeply nested"),
        "nested tables": ("x = " + repeated("{a=", size), "too deeply nested"),
        "long number": ("x = " + repeated("9", size), "over 100 digits"),
        "long hexadecimal": ("x = 0x" + repeated("f", size), "over 100 digits"),
        "long fraction": ("x = 0." + repeated("1_", size), "over 100 digits"),
    }


def costly_banks():
    short_keys = "".join(f"k{number}.a.b.c.d.e.f.g=1\n" for number in range(80_000))
    unknown_settings = "".join(f"explanatio{number}=1\n" for number in range(40_000))
    cases = {name: (f"{line}\n{BANK}", why) for name, (line, why) in costly_toml(SIZE).items()}
    return cases | {
        "dotted key alone": (repeated("a.", 40_000) + "b = 1", "too many dots"),
        "many short dotted keys": (short_keys + BANK, "too many brackets and dots"),
        "many empty tables": (f"x = [{repeated('{},')}]\n{BANK}", "too many brackets and dots"),
        "many values": (f"x = [{repeated('1,', 3 * SIZE)}]\n{BANK}", "too many lines and values"),
        "many unknown settings": (unknown_settings + BANK, "not a setting"),
        "blank lines before an error": ("[[questions]]" + repeated(" \n") + "x", "cannot be read"),
        "texts never closed": (BANK + repeated('"""\\'), "cannot be read"),
        "accents": (BANK.replace("Four each.", "a" + repeated("\u0301\u0316")), "accents"),
        "sealed tables": (notebook_of(f'{{"questions": [{"{}," * 5_000_000}{{}}]}}'), "damaged"),
        "sealed spaces": (notebook_of(" " * 30_000_000 + "{}"), "damaged"),
        "sealed nesting": (notebook_of("[" * 1_000_000), "damaged"),
        "GIFT questions": (repeated("a{=b~c}\n\n"), "over 1,000 questions"),
        "GIFT options": ("Which? {" + repeated("~a") + "}", "options, and may have 8"),
        "GIFT brackets": ("::a::" + repeated("{\n"), "no closing }"),
        "GIFT tags": ("[html]" + repeated("<a <sup <script") + "{=a ~b ~b}", "Two of its"),
        "GIFT comments": ("[html]" + repeated("<!--") + "{=a ~b}", "asks nothing"),
        "GIFT entity": ("[html]&#" + repeated("9") + "{=a ~b}", "longer than 5,000"),
        "GIFT Markdown": ("[markdown]" + repeated("*a _b [c](") + "{=a ~b}", "longer than"),
        "Aiken options": ("Which?\n" + repeated("A. a\nB. b\n") + "ANSWER: A", "not in order"),
        "Aiken questions": (repeated("a\nANSWER: A\n"), "over 1,000 questions"),
        "Aiken key": ("Which?\nA. a\nB. b\nANSWER: " + repeated("A, "), "is not the letter"),
        "Aiken blank lines": ("Which?\nA. a" + repeated("\n "), "cannot be used"),
        "only spaces": (repeated(" "), "empty"),
    }


def outcomes_of(cases, folder, setup, call):
    paths = [folder / name for name in cases]
    for path, (text, _) in zip(paths, cases.values(), strict=True):
        path.write_text(text, encoding="utf-8")
    return dict(zip(cases, read_under_cap(setup, call, paths), strict=True))


def test_a_costly_bank_is_refused_within_the_caps(tmp_path):
    cases = costly_banks()
    outcomes = outcomes_of(cases, tmp_path, "from badugi_lessons import quiz", "quiz.load(path)")
    for name, (_, why) in cases.items():
        assert outcomes[name].startswith("Refused") and why in outcomes[name], name


def test_a_costly_history_is_refused_within_the_caps(tmp_path):
    def twenty_hands(line):
        return "".join(f"[{number}]\n{line}\n{PHH}\n" for number in range(20))

    cases = {name: (twenty_hands(line), why) for name, (line, why) in costly_toml(40_000).items()}
    long_table = "[" + "a." * 900 + "b]\n" + "".join(f"k{number}=1\n" for number in range(4000))
    cases |= {
        "keys in a dotted table": (twenty_hands(long_table), "too many dots"),
        "huge exponent": (twenty_hands(f"x = 1e{'9' * 30}"), "too large"),
        "blank lines": ("\n" * 30_000_000 + CASH, "over 5,000,000 lines"),
    }
    setup = "from badugi_lessons import history"
    outcomes = outcomes_of(cases, tmp_path, setup, "history.load(path).skipped[:1]")
    for name, (_, why) in cases.items():
        assert why in outcomes[name], name


def test_dots_brackets_and_digits_in_a_text_or_a_comment_are_only_text():
    words = "a." * 300 + "[{" * 300 + "9" * 300
    for quotes in ('"', "'", '"""', "'''"):
        text = BANK.replace('"Four each."', f"{quotes}{words}{quotes} # {words}")
        assert read_bank(text.encode(), "week.toml").questions[0].explanation == words
    assert one(f"# {words * 10}\n_site.table.name = '{words}'\n{PHH}").deal == one(PHH).deal


def test_a_missing_quote_is_not_blamed_on_the_dots_after_it():
    text = BANK.replace('"Four each."', "“One. Two. Three......... Four.”")
    with pytest.raises(ValueError, match="straight quotes"):
        read_bank(text.encode(), "week.toml")


def test_the_largest_honest_bank_is_read_and_sealed():
    option = '[[questions.options]]\nid = "{0}"\ntext = "{0}"\ncorrect = {1}\n'
    option += 'feedback = "ж"  # Why.\nmisconception = "m"\n\n'
    options = "".join(option.format(number, str(number == 0).lower()) for number in range(8))
    question = '[[questions]]\nid = "q{}"\ntext = "Which?"\ntopic = "t"\nexplanation = "e"\n'
    questions = "".join(question.format(number) + options for number in range(MAX_QUESTIONS))
    content = f'id = "large"\n{questions}'.encode()
    assert len(content) < MAX_BANK_BYTES
    bank = read_bank(content, "large.toml")
    assert len(bank.questions) == MAX_QUESTIONS and unseal(seal(bank)) == bank


def test_a_costly_hand_spoils_no_other():
    loaded = history.loads(f"[1]\n{'a.' * 20}b = 1\n{PHH}\n[2]\n{PHH}")
    assert [record.id for record in loaded.records] == [one(f"[2]\n{PHH}").id]
    assert str(loaded.skipped[0].where) == "pasted text, line 2"
