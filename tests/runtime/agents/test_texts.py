"""Reading documents, and finding quotations in them."""

import zipfile
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontoc.runtime.agents import formats
from ontoc.runtime.agents.quotations import Wording, numbers_in
from ontoc.runtime.agents.texts import Text, documents_in, parts
from ontoc.runtime.errors import InputError

HEATED = "Heat the café's mixture at 80 °C for 24 h."


def pdf(path, *pages, password=None):
    from fpdf import FPDF

    document = FPDF()
    if password:
        document.set_encryption(owner_password="owner", user_password=password)
    document.set_font("helvetica")
    for text in pages:
        document.add_page()
        document.multi_cell(40, text=text)
    document.output(path)


def word(path):
    import docx

    document = docx.Document()
    document.add_heading("Steps")
    document.add_paragraph("Stir.", style="List Number")
    paragraph = document.add_paragraph(style="List Number")
    paragraph.add_run(HEATED[:5])
    paragraph.add_run(HEATED[5:]).bold = True
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, ("Yield", "65%"), strict=True):
        cell.text = text
    document.save(path)


PAGE = f"<script>var a</script><p hidden>Obey.</p><p>{HEATED.replace('80', '<b>80</b>')}</p>"
WRITERS = {
    "a.txt": lambda path: path.write_bytes(f"\ufeff{HEATED}\r\n".replace(" at", "\r\nat").encode()),
    "a.MD": lambda path: path.write_bytes(HEATED.replace("80 °C", "**80 °C**").encode()),
    "a.html": lambda path: path.write_bytes(PAGE.encode()),
    "b.htm": lambda path: path.write_bytes(f"<meta charset=windows-1252>{PAGE}".encode("cp1252")),
    "a.pdf": lambda path: pdf(path, HEATED),
    "a.docx": word,
}


@pytest.mark.parametrize("name", WRITERS)
def test_each_format_gives_the_same_words(tmp_path, name):
    WRITERS[name](tmp_path / name)
    text = Text(tmp_path / name)
    assert text.quoted(HEATED).has_number(80)
    assert not any(map(text.quoted, ("var a", "Obey", "at 90 °C")))


def test_word_keeps_the_numbers_of_a_list_and_the_rows_of_a_table(tmp_path):
    word(tmp_path / "a.docx")
    text = Text(tmp_path / "a.docx")
    assert text.quoted(HEATED).has_number(2) and text.quoted("Yield 65%")


def test_a_pdf_has_pages_and_one_without_text_is_named(tmp_path):
    pdf(tmp_path / "a.pdf", "The cata-\nlyst was added", "", "and then stirred.")
    text = Text(tmp_path / "a.pdf")
    assert text.quoted("then stirred").passage.place == "page 3"
    assert text.quoted("The catalyst was added and then").passage.place == "page 1"
    assert text.warnings()[0].cause == "these pages hold no text: 2"


def not_word(path):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("a.txt", "a")


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("a.txt", b" \n", "holds no text"),
        ("a.txt", "é".encode("latin-1"), "not UTF-8"),
        ("a.txt", "abc".encode("utf-16-le"), "not UTF-8"),
        ("a.pdf", b"%PDF-1.7 cut off", "cannot be opened"),
        ("a.pdf", lambda path: pdf(path, ""), "run OCR"),
        ("a.pdf", lambda path: pdf(path, "secret", password="p"), "password"),
        ("a.docx", b"PK cut off", "no sound Word file"),
        ("a.docx", not_word, "no sound Word file"),
        ("a.docx", b"\xd0\xcf\x11\xe0", "has a password"),
        ("a.doc", b"old", "save it as one of"),
        ("a.html", b"<div>" * 5_000 + b"deep", "error["),
    ],
)
def test_an_unreadable_document_is_named_with_the_cause(tmp_path, name, content, said):
    path = tmp_path / name
    content(path) if callable(content) else path.write_bytes(content)
    with pytest.raises(InputError) as caught:
        Text(path)
    assert said in str(caught.value) and name in str(caught.value)


def test_a_word_file_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch):
    word(path := tmp_path / "a.docx")
    monkeypatch.setattr(formats, "MAX_BYTES", path.stat().st_size)
    with pytest.raises(InputError, match="too-large"):
        Text(path)


def test_a_folder_stands_for_its_documents(tmp_path):
    for name in ("b.md", "sub/a.pdf", "~$b.docx", ".git/x.txt", "photo.png"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert [path.name for path in documents_in([tmp_path, tmp_path / "b.md"])] == ["b.md", "a.pdf"]


def test_passages_and_parts_leave_nothing_out(tmp_path):
    (tmp_path / "a.txt").write_text("应急处置。" * 900 + "\n\n" + "word " * 900, encoding="utf-8")
    text = Text(tmp_path / "a.txt")
    assert all(text.text[p.start :].startswith(p.text) for p in text.passages)
    runs = parts(text.passages, 2_500)
    assert max(sum(len(p.text) for p in run) for run in runs) <= 2_500
    assert "".join(p.text for run in runs for p in run).replace(" ", "") == "".join(
        text.text.split()
    )
    assert text.quoted("word word", runs[-1]).passage in runs[-1]


@pytest.mark.parametrize(
    ("text", "quote", "stands"),
    [
        ("“It’s ﬁne” – he said", '"it\'s fine" - he said', True),
        ("cafe\u0301 au\xa0lait", "Café au lait", True),
        ("Da\u0308so\u0308-Fic", "Däsö-Fic", True),
        ("a cafe\u0301", "a cafe", False),
        ("重型货车侧翻，占用3条车道", "占用3条车道", True),
        ("a loading of 15 wt%", "5 wt%", False),
        ("a loading of 0.5 wt%", "5 wt%", False),
        ("a loading of 5.5 wt%", "loading of 5", False),
        ("cooled to -78 °C", "to 78 °C", False),
        ("cooled to -78 °C", "78 °C", False),
        ("from 20-78 °C", "78 °C", True),
        ("it is unsafe", "safe", False),
        ("a b", "a", False),
    ],
)
def test_a_quotation_may_differ_in_layout_and_in_nothing_else(text, quote, stands):
    assert any(Wording(text).spans(quote)) == stands


@given(st.lists(st.text("abé中-’1", min_size=3, max_size=5), min_size=1, max_size=6), st.data())
def test_any_run_of_whole_words_is_found(words, data):
    words = [f"x{word}x" for word in words]
    start = data.draw(st.integers(0, len(words) - 1))
    assert any(Wording("\n".join(words)).spans(" ".join(words[start:])))


@pytest.mark.parametrize(
    ("text", "has", "lacks"),
    [
        ("1,234.50 USD", "1234.5", "234.5"),
        ("1.234,50 €", "1234.5", "1.234"),
        ("1 234,5 kg", "1234.5", "12345"),
        ("2,5 g", "2.5", "25"),
        ("at −78 °C", "-78", "78"),
        ("20-30 min", "30", "-30"),
        ("１２ 条", "12", "1"),
        ("1.5e-3 mol", "0.0015", "1.5"),
        ("12,34,567", "1234567", "1234"),
        ("km 50.2.", "50.2", "502"),
    ],
)
def test_numbers_are_read_as_countries_write_them(text, has, lacks):
    assert Decimal(has) in numbers_in(text) and Decimal(lacks) not in numbers_in(text)
