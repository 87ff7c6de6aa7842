"""A language with no fork: the command, and a server that is given its folder."""

import json
import subprocess

import pytest
from typer.testing import CliRunner

from service import i18n
from service.cli import app
from service.commands.locales import serve_further_locales
from service.model.startup import StartupError
from service.web import words
from tests.support.texts import texts_of_its_own


@pytest.fixture
def translate(tmp_path):
    def run(*arguments):
        command = ["translate", *arguments, "--dir", str(tmp_path)]
        return CliRunner().invoke(app, command, catch_exceptions=False)

    return run


@pytest.fixture
def serve(tmp_path, monkeypatch):
    monkeypatch.setenv("SOBREMESA_LOCALES_DIR", f"{tmp_path}\r")
    with texts_of_its_own():
        yield serve_further_locales


def write(file, text, encoding="utf-8"):
    file.parent.mkdir(exist_ok=True)
    file.write_text(text, encoding)


def test_files_are_written_once_and_a_translators_work_is_kept(translate, serve, tmp_path):
    write(tmp_path / "pt-BR/seating.toml", "[pause]\r\nplain = 'Não há jogos.'", "utf-8-sig")
    first = translate("pt_br")
    assert (first.exit_code, "pt-BR/browser.toml is missing" in first.stdout) == (0, True)
    files = {file: file.read_bytes() for file in tmp_path.glob("*/*")}
    assert translate("pt-BR").stdout == first.stdout
    assert files == {file: file.read_bytes() for file in tmp_path.glob("*/*")}
    assert translate("pt-BR", "--check").exit_code == 1
    serve()
    portuguese, english = i18n.translator_for("pt-PT, es;q=0.5"), i18n.translator_for("en")
    assert portuguese.templates() == english.templates() | {"seating.pause.plain": "Não há jogos."}


def test_a_whole_translation_passes(translate, tmp_path):
    translate("fr")
    english = i18n.translator_for("en").templates() | words.english_of_browser()
    written = i18n.read_catalogue("fr", tmp_path)
    for file in tmp_path.glob("fr/*"):
        prefix = f"{file.stem}."
        lines = (
            f'"{key.removeprefix(prefix)}" = {json.dumps(english[key], ensure_ascii=False)}'
            for key in written
            if key.startswith(prefix)
        )
        write(file, "\n".join(lines) or "# Règles")
    checked = translate("fr", "--check")
    assert (checked.exit_code, "0 of" in checked.stdout) == (0, True), checked.stdout


@pytest.mark.parametrize(
    ("file", "line", "report", "stops_the_start"),
    [
        (
            "seating",
            "removed = '{siège}'",
            "has the blank {siège}, but its blanks are {seat}",
            True,
        ),
        ("seating", "removed = '{seat.real}'", "has the blank {seat.real}", True),
        ("seating", "removed = '{seat'", "removed has a brace without its pair", True),
        ("browser", "ending.won = '{x}'", "ending.won has the blank {x}, but it takes none", True),
        ("seating", "removed = 'Parti.'", "removed lacks {seat}", False),
        ("seating", "remove = 'Parti.'", "remove is not a text", False),
    ],
)
def test_a_flaw_is_named(translate, serve, tmp_path, file, line, report, stops_the_start):
    write(tmp_path / f"fr/{file}.toml", line)
    result = translate("fr")
    assert (result.exit_code, report in result.stdout) == (1, True)
    if stops_the_start:
        with pytest.raises(StartupError, match=f"fr/{file}.toml"):
            serve()
    else:
        serve()


def test_a_region_falls_back_on_its_language_and_a_built_in_one_can_be_reworded(serve, tmp_path):
    write(tmp_path / "es-AR/errors.toml", "not_your_turn = 'Esperá.'")
    write(tmp_path / "es/errors.toml", "table_full = 'Completo.'")
    serve()
    argentine = i18n.translator_for("es-AR")
    assert argentine.text("errors.not_your_turn") == "Esperá."
    assert argentine.text("errors.table_full") == "Completo."
    assert argentine.text("seating.pause.plain").startswith("Por ahora")
    assert i18n.translator_for("es-MX").language == "es"


def test_the_browsers_english_is_read_as_javascript_reads_it():
    index = (words._ENGLISH / "index.js").as_uri()
    script = f"console.log(JSON.stringify((await import('{index}')).en))"
    printed = subprocess.check_output(["node", "--input-type=module", "--eval", script])
    english = {f"browser.{key}": text for key, text in json.loads(printed).items()}
    assert words.english_of_browser() == english
