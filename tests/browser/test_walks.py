import io
import re

import pandas as pd
from playwright.sync_api import expect

from core.analysis import demo, groups, home, labels, reviews, themes, topic_models
from core.evaluation.ground_truth import SETTLED


def test_from_an_upload_to_the_table_then_a_restart(serve, visit, demo_rows, tmp_path):
    demo_rows[:300].drop(columns="themes").to_csv(tmp_path / "avis.csv", sep=";", index=False)
    demo_rows[:150][["id", "themes"]].to_csv(tmp_path / "labels.csv", index=False)
    server = serve()
    user = visit(server.url)
    page = user.page
    user.upload(tmp_path / "avis.csv")
    user.sees("Read 300 reviews")
    page.get_by_role("button", name="Import 300 reviews").click()
    expect(page.get_by_role("button", name="Cancel").first).to_be_visible()
    page.reload()  # The work goes on.
    user.sees_after_work("Each dot is a review")
    user.waits_for_jobs()  # Each one's end draws the curve again, perhaps under the click.
    project = home.find("avis")
    recommended = groups.current(project).epsilon

    box = user.plot("curve")
    page.mouse.click(box["x"] + 0.8 * box["width"], box["y"] + 0.5 * box["height"], delay=200)
    expect(page.get_by_role("button", name="Reset", exact=True).first).to_be_enabled()
    assert groups.current(project).epsilon > recommended
    user.click("Reset")
    page.get_by_role("slider").first.press("ArrowLeft")
    expect(page.get_by_role("button", name="Reset", exact=True).first).to_be_enabled()
    epsilon = groups.current(project).epsilon
    assert epsilon < recommended

    dot = page.locator(".st-key-map .point").nth(30).bounding_box()
    page.mouse.click(dot["x"] + 3, dot["y"] + 3, delay=200)
    user.sees("All categories")
    user.lasso()
    user.sees("Your selection")
    page.get_by_placeholder("Name a theme").fill("Mon thème")
    user.click("Tag as theme")
    user.sees("now has these")
    assert 20 < themes.examples(project).sum() < 280

    user.go("Label")
    # Keys pressed at full speed, then the A of an AZERTY keyboard, which is where QWERTY has Q.
    page.keyboard.press("a")
    page.keyboard.press("Enter")
    user.sees("1 labelled")
    keyboard = page.context.new_cdp_session(page)
    for kind in ("keyDown", "keyUp"):
        event = {"type": kind, "key": "a", "code": "KeyQ", "windowsVirtualKeyCode": 65}
        keyboard.send("Input.dispatchKeyEvent", event)
    expect(page.get_by_role("button", name="Save")).to_be_visible()
    for key, progress in (("Enter", 2), ("ArrowRight", 2), ("Enter", 3), ("ArrowLeft", 3)):
        page.keyboard.press(key)
        user.sees(f"{progress} labelled")
    assert labels.opinions(project).present.tolist() == [1, 1, 0]
    user.click("Mon thème")  # After the mouse, Enter still saves.
    page.keyboard.press("Enter")
    user.settle()
    assert labels.opinions(project).present.tolist() == [1, 1, 1]

    user.click("Import and export", "tab")
    user.upload(tmp_path / "labels.csv")
    user.page.get_by_text("They have none of the themes").click()
    user.settle()
    user.click("Import these labels")
    user.go("Compare")
    user.sees("Recommended scores highest")
    table = user.table()
    f1 = {row[0]: float(row[6]) for row in table}
    assert f1["Recommended"] > f1["Random (a coin toss)"] + 0.2
    assert "Tagged clusters" in f1

    user.click("Export", "tab")
    user.click("Export every review")
    data = user.download("CSV for Excel in France")
    exported = pd.read_csv(io.BytesIO(data), sep=";", encoding="utf-8-sig")
    assert data.startswith(b"\xef\xbb\xbf")
    assert exported.text.tolist() == reviews.frame(project).text.tolist()
    assert exported.themes.notna().sum() > 200

    server.kill()
    server.start()
    user = visit(f"{server.url}/compare")
    user.sees("Recommended scores highest")
    assert user.table() == table
    user.go("Clusters")
    user.sees(f"{epsilon:.4g}")


def test_the_demo_in_two_clicks_then_corrected_and_reset(serve, visit):
    user = visit(serve(HF_HUB_OFFLINE="1").url)
    for title in ("Clusters", "Themes", "Label", "Compare", "Topic models", "Insights"):
        user.go(title)
        user.sees("Go to Reviews")
    user.go("Reviews")
    user.click("Open the demo")
    user.click("Watch")
    user.sees(re.compile("1 clusters?, 0% outliers"))
    user.page.keyboard.press("Escape")
    user.go("Compare")
    user.sees("model-labelled")
    missed = int(user.table()[0][2])
    user.click_cell(0, 340, 0)
    user.sees(f"Missed by Recommended: {missed}")
    user.click("It does not have this theme")
    assert SETTLED in set(labels.opinions(demo.open_demo()).labeller)

    user.go("Insights")
    user.sees("Latest rise in a problem: Connexion au compte")
    user.click("Export")
    assert user.download("Excel workbook").startswith(b"PK")
    user.go("Reviews")
    user.click("Reset the demo")
    user.sees("your labels on 1 review")
    user.click("Erase and reset")
    user.sees("Each dot is a review")
    assert set(labels.opinions(demo.open_demo()).labeller) == {"model"}


def test_fit_rate_and_choose_a_topic_model(serve, visit, project):
    user = visit(f"{serve().url}/topic_models")
    user.click("Fit the models")
    user.sees_after_work(re.compile(r"Recommended: \d+ "))
    expect(user.page.get_by_role("button", name="Cancel")).to_have_count(0)
    user.click("Rate topics", "tab")
    for done, key in enumerate("ljki", 1):
        user.page.keyboard.press(key)
        user.sees(re.compile(f"^{done} of"))
    given = topic_models.ratings(project)
    assert given.rating.fillna(0).tolist() == [3, 1, 2, 0]
    assert given.irrelevant.tolist() == [False, False, False, True]

    user.click("Compare and choose", "tab")
    assert any("clusters" in row[0] for row in user.table())
    user.choose("Model", "10 topics")
    user.click("Choose this model")
    assert topic_models.models(project)[topic_models.chosen(project)].title == "10 topics"
    user.click("Browse topics", "tab")
    user.click("Tag all by keywords")
    user.go("Compare")
    assert "Tagged topics (LDA)" in [row[0] for row in user.table()]


def test_a_half_finished_sheet_then_its_correction(serve, visit, demo_rows, project_of, tmp_path):
    project = project_of(demo_rows[["id", "text"]][:60])
    sheet = demo_rows[["id"]][:60].assign(themes=["Prix"] * 20 + [""] * 40)
    sheet.to_csv(tmp_path / "first.csv", index=False)
    sheet.replace("Prix", "Pubs").to_csv(tmp_path / "second.csv", index=False)
    user = visit(f"{serve().url}/label")
    user.click("Import and export", "tab")
    user.upload(tmp_path / "first.csv")
    user.sees("This file has 40 blank rows")
    user.page.get_by_text("Nobody has labelled them yet").click()
    user.settle()
    user.click("Import these labels")
    user.sees("Imported the labels of 20 reviews")
    user.upload(tmp_path / "second.csv")
    for answer in ("Nobody has labelled them yet", "The file never names Prix"):
        user.page.get_by_text(answer).click()
        user.settle()
    expect(user.page.get_by_role("button", name="Import these labels")).to_be_disabled()
    user.page.get_by_text("A correction of first.csv").click()
    user.settle()
    user.click("Import these labels")
    user.sees("Imported the labels of 20 reviews")
    assert labels.truth(project).every[:20].tolist() == [[0, 1]] * 20
    assert labels.differences(project).empty


def test_ambiguous_dates_are_asked_about_and_deleting_asks_first(serve, visit, tmp_path):
    (tmp_path / "dates.csv").write_text("text,date\nIt crashes,01/02/2026\nToo slow,03/04/2026\n")
    user = visit(serve().url)
    user.upload(tmp_path / "dates.csv")
    expect(user.page.get_by_role("button", name="Import")).to_be_disabled()
    user.page.get_by_text("Month first").click()
    user.click("Import 2 reviews")
    user.sees_after_work("There is no cluster")
    assert reviews.frame(home.find("dates")).date.dt.month.tolist() == [1, 3]
    user.go("Reviews")
    user.click("Project settings", "tab")
    user.click("Delete this project")
    assert home.projects()
    user.click("Delete for good")
    user.sees("Open the demo")
    assert not home.projects()
