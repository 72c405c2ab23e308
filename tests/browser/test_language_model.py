"""Setting up a language model and using it, against a mock."""

from playwright.sync_api import expect

from core.analysis import home, labels, teacher
from tests.mock_language_model import each, error, serving

TITLE = {"name": "<b>Named</b> by it", "description": "Described.", "summary": "Summed up."}


def test_from_the_test_button_to_a_taught_method(serve, visit, demo_rows):
    known = dict(zip(demo_rows.text, demo_rows.themes.str.split("|"), strict=True))

    @each
    def answer(item):
        if isinstance(item, str):
            return known.get(item, [])
        return TITLE

    def respond(request):
        if request.headers.get("authorization") != "Bearer right":
            return error(401, "Incorrect API key provided")
        return answer(request)

    with serving(respond) as (url, seen):
        user = visit(serve().url)
        page = user.page
        user.click("Open the demo")
        user.sees_after_work("Each dot is a review")
        project = home.open_project(home.path_of(home.DEMO))
        labelled = labels.truth(project).labelled.sum()
        user.go("Compare")
        user.click("Language model", "tab")
        page.get_by_label("OpenAI-compatible address").fill(url)
        page.get_by_label("Model", exact=True).fill("mock")
        user.click("Test and save")
        user.sees("Incorrect API key provided")
        page.get_by_role("textbox", name="Key, if it needs one").fill("right")
        user.click("Test and save")
        user.sees_after_work("To be sent to mock at 127.0.0.1 (this computer)")
        user.click("See what is sent")
        user.sees("The first of")
        page.keyboard.press("Escape")
        assert len(seen) == 2  # The two tests, and no review.

        user.click("Send and score")
        user.sees_after_work("The language model answered for")
        assert any("Language model" in row[0] for row in user.table())
        user.click("Send and teach")
        user.sees_after_work("Taught by mock")
        expect(page.get_by_role("button", name="Cancel")).to_have_count(0)
        user.settle()
        assert any("untaught" in row[0] for row in user.table())
        assert labels.truth(project).labelled.sum() == labelled
        user.click("Remove what it taught")
        assert teacher.answers(project) is None
        user.click("Undo removing")
        user.sees("Taught by mock")

        user.go("Clusters")
        page.get_by_text("Expert settings").click()
        user.settle()  # The expander slides open, and a click meanwhile can miss.
        page.get_by_text("Let a language model rewrite").click()
        user.settle()
        user.click("Send and rewrite")
        user.sees_after_work("The language model answered for")
        user.sees("Bring back the built-in names")
        user.click("Bring back the built-in names")
        user.sees("Use its earlier answers")

        user.go("Reviews")
        user.click("Project settings", "tab")
        page.get_by_text("Your own language model").click()
        user.settle()
        user.click("Switch off")
        user.sees("switched off")
        expect(page.get_by_label("OpenAI-compatible address")).to_have_value("")
