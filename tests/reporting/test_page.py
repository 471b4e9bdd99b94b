"""The page, in headless Chromium."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

CHROMIUM = (
    shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
)
HOSTILE = "<script>document.title='hit'<img src=x onerror=alert(1)>"


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on PATH")
def test_the_page_sorts_filters_fits_a_phone_and_keeps_names_as_text(cli, submit, tmp_path):
    for name, model in {HOSTILE: "roberta-large", "=1+1": "gpt2", "a": "t5-small"}.items():
        submit(name, model)
    cli("leaderboard", "build", "--board", "results")
    with sync_playwright() as playwright:
        page, events = playwright.chromium.launch(executable_path=CHROMIUM).new_page(), []
        for event in ("pageerror", "dialog", "request", "console"):
            page.on(event, lambda _, event=event: events.append(event))
        page.goto((tmp_path / "site/index.html").as_uri())
        names = page.locator("#core tbody tr:visible th")
        assert names.first.inner_text() == HOSTILE
        assert (page.locator("script").count(), page.locator("img").count()) == (1, 0)
        assert [page.locator(s).count() for s in ("svg", ".heat", ".example")] == [2, 4, 4]

        page.get_by_role("button", name="Size").click()
        assert names.all_inner_texts() == [HOSTILE, "=1+1", "a"]
        page.get_by_role("button", name="Size").click()
        assert names.all_inner_texts() == ["a", "=1+1", HOSTILE]
        page.get_by_label("Filter models").fill("1+1")
        assert names.all_inner_texts() == ["=1+1"]
        page.get_by_label("Filter models").fill("")
        page.get_by_label("Kind of model").select_option("seq2seq")
        assert names.all_inner_texts() == ["a"]

        background = "getComputedStyle(document.body).backgroundColor"
        light = page.evaluate(background)
        page.emulate_media(color_scheme="dark")
        page.set_viewport_size({"width": 360, "height": 700})
        assert page.evaluate(background) != light
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert events == ["request"]
