"""What the tests of the replay page share."""

from playwright.sync_api import expect

from support import COUNTRY, DEMO, WAR_LOG

GAMES = [DEMO, WAR_LOG, COUNTRY]
PHONE = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}


def expect_caption(page, caption):
    expect(page.locator("#caption")).to_have_text(caption)


def copied(page, button):
    """Click a copy button, and return what is then on the clipboard."""
    page.get_by_role("button", name=button).click()
    expect(page.get_by_role("status")).to_contain_text(f"{button.split()[1]} is copied")
    return page.evaluate("navigator.clipboard.readText()")


def middle_of(page, name):
    """Scroll a word of the map into sight, and return the x and y of its middle."""
    return page.evaluate(
        """(name) => {
            const map = document.querySelector("#map");
            const walker = document.createTreeWalker(map, NodeFilter.SHOW_TEXT);
            while (!walker.nextNode().data.includes(name));
            const range = new Range();
            const start = walker.currentNode.data.indexOf(name);
            range.setStart(walker.currentNode, start);
            range.setEnd(walker.currentNode, start + name.length);
            scrollBy(0, range.getBoundingClientRect().y - 300);
            const { x, y, width, height } = range.getBoundingClientRect();
            return [x + width / 2, y + height / 2];
        }""",
        name,
    )
