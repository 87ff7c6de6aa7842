from playwright.sync_api import expect

from tests.support.processes import Node


def test_a_folder_of_locales_words_the_page_and_the_api(visit, shared_redis, tmp_path):
    (folder := tmp_path / "pt-BR").mkdir()
    (folder / "browser.toml").write_text('app.language = "Idioma <b>"', "utf-8")
    (folder / "kumbha.toml").write_text('summary = "Construa a pirâmide."', "utf-8")
    with Node(shared_redis.url, bots=False, locales_dir=str(tmp_path)) as node:
        page = visit(at=node, locale="pt-PT")
        expect(page.get_by_text("Construa a pirâmide.")).to_be_visible()
        expect(page.locator("html")).to_have_attribute("lang", "pt-BR")
        menu = page.get_by_label("Idioma <b>")
        expect(menu.locator("option")).to_have_text(["English", "Español", "português (Brasil)"])
        menu.select_option("es")
        expect(page.get_by_text("Construa a pirâmide.")).to_have_count(0)
        page.close()
