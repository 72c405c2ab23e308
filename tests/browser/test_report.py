import io
import re

import pptx
from playwright.sync_api import expect

from core.analysis import demo, embeddings, findings, report, report_plan, report_quotes
from core.analysis.report_plan import Item
from core.output.report import render


def printed_pages(browser, page, paper):
    tab = browser.new_page()
    tab.set_content(page)
    pdf = tab.pdf(format=paper)
    tab.close()
    return len(re.findall(rb"/Type\s*/Page\b", pdf))


def test_the_first_page_prints_on_one_sheet(browser, project):
    report_plan.add(project, Item("sentence", text="We ship a fix on Friday."))
    shown = sum(bool(entry.quotes) for entry in report.content(project).entries)
    for finding in findings.current(project)[10 : 16 - shown]:  # The demo has too few requests.
        report_plan.add(project, Item(finding.kind, subject=finding.id))
    longest = ("Il a fallu attendre. " * 11)[: report_quotes.LONGEST]
    for language, paper in (("en", "A4"), ("fr", "Letter")):
        page = render(project, language=language).partition("</main>")[0]
        assert printed_pages(browser, page, paper) == 1
        page, quotes = re.subn("(?<=<blockquote>).*(?=<cite>)", longest, page)
        assert quotes == 6
        assert printed_pages(browser, page, paper) == 1


def test_the_map_and_the_curve_download_as_pictures(serve, visit, project):
    user = visit(f"{serve().url}/clusters")
    user.sees_after_work("Each dot is a review")
    for key in ("map", "curve"):
        with user.page.expect_download() as started:
            user.page.locator(f".st-key-{key} .modebar-btn").last.click()
        assert started.value.suggested_filename == f"themescope-{key}.png"
        assert started.value.path().read_bytes().startswith(b"\x89PNG")


def test_editing_the_report_then_the_weekly_command(serve, visit, project, themescope, tmp_path):
    problems = [e for e in report.content(project).entries if e.item.kind == "problem"]
    first, second = (entry.body.finding.statement for entry in problems[:2])
    user = visit(f"{serve().url}/report")
    page = user.page
    preview = page.frame_locator("iframe")
    user.sees_after_work("Every change is saved")
    expect(preview.locator("h3").first).to_have_text(first)

    page.locator(f".st-key-up-{problems[1].item.id} button:visible").click()
    expect(preview.locator("h3").first).to_have_text(second)
    page.locator(f".st-key-item-{problems[1].item.id} button").click()
    page.get_by_role("radiogroup", name="Quote").locator("label").nth(1).click()
    expect(preview.locator("blockquote").first).to_contain_text(problems[1].quotes[1].text)

    user.click("Add")
    user.click("Sentence", "radio")
    page.get_by_role("textbox", name="Your sentence").fill("Un correctif <b>sort</b> vendredi.")
    user.click("Add to the report")
    expect(preview.get_by_text("Un correctif <b>sort</b> vendredi.")).to_be_visible()
    user.click("Add")
    user.click("Comparison", "radio")
    user.click("Add to the report")
    user.click("Français", "radio")
    expect(preview.get_by_text("Comparaison : version 4.2 et version 4.3")).to_be_visible()

    page.locator(".st-key-item-8 button").click()
    with page.expect_download() as started:
        page.locator(".modebar-btn").first.click()
    assert started.value.path().read_bytes().startswith(b"\x89PNG")
    page.locator(".st-key-item-8 button").click()
    expect(page.locator(".modebar-btn")).to_have_count(0)

    user.click("Download")
    downloaded = user.download("Web page")
    assert len(pptx.Presentation(io.BytesIO(user.download("PowerPoint"))).slides) > 5
    out = tmp_path / "weekly.html"
    assert themescope("report", "--project", demo.NAME, "--out", out).returncode == 0
    assert out.read_bytes() == downloaded

    embeddings.embed(project, ["mot de passe"])  # Or a first search would wait for the model.
    page.keyboard.press("Escape")
    page.get_by_role("textbox", name="Search").fill("mot de passe")
    # With no Enter, and slowly enough for the search to apply while the mouse is down.
    page.get_by_role("button", name="Download").first.click(delay=400)
    user.sees_after_work("Save this filter with it")
    assert "avis sur" in user.download("Web page").decode()
    assert not report_plan.saved_filter(project).search
    page.keyboard.press("Escape")
    user.click("Save this filter with it")
    assert report_plan.saved_filter(project).search == "mot de passe"
