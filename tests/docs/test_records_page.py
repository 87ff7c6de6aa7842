import json
import shutil
from pathlib import Path

from engine.dealer import Dealer, seed_from_text
from engine.kumbha import Kumbha
from service.tables.play.records import GameRecord
from tests.support.doc_examples import DOCS, examples_in

RECORD = Path(__file__).parents[1] / "service/commands/records/kumbha.json"


def test_the_pages_own_dealer_gives_the_engines_goals(tmp_path, monkeypatch, capsys):
    shutil.copy(RECORD, tmp_path / "game.json")
    monkeypatch.chdir(tmp_path)
    game, seed = Kumbha(), json.loads(RECORD.read_bytes())["seed"]

    exec(dict(examples_in("records.md"))["python"], {})

    dealt = game.start(3, game.options_type(), Dealer(seed_from_text(seed))).state
    assert capsys.readouterr().out.split() == list(dealt.goals[:3])


def test_every_field_is_described():
    text = (DOCS / "records.md").read_text("utf-8")
    assert [name for name in GameRecord.__struct_encode_fields__ if f"`{name}`" not in text] == []
