"""Working a figure as a reader does, and reading what it shows."""

import pytest

PHONE = {"width": 360, "has_touch": True, "is_mobile": True}
DEVICES = {"mouse": {}, "touch": PHONE, "keyboard": {}}


def shown(figure):
    """Return the named numbers that a figure displays."""
    texts = figure.locator("b[data-name]").evaluate_all(
        "all => all.map(b => [b.dataset.name, b.textContent])"
    )
    plain = str.maketrans({"−": "-", "∞": "inf", **dict.fromkeys("(),°m ")})
    return {name: float(text.translate(plain)) for name, text in texts}


def rounded(value, decimals):
    """Match a number that is displayed with so many decimals."""
    return pytest.approx(value, abs=0.5001 * 10**-decimals)


def press(figure, name, device="mouse"):
    button = figure.locator(f"button[name={name}]")
    {"mouse": button.click, "touch": button.tap, "keyboard": lambda: button.press("Enter")}[
        device
    ]()


def middle(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(element, device, dx=0.0, dy=0.0):
    """Drag from the middle of an element with a mouse or a finger."""
    element.evaluate("e => e.scrollIntoView({block: 'center'})")  # clear of the page's header
    page, (x, y) = element.page, middle(element)
    if device == "mouse":
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + dx, y + dy, steps=8)
        page.mouse.up()
        return
    screen = page.context.new_cdp_session(page)
    for i, kind in enumerate(["touchStart", *["touchMove"] * 8]):
        point = {"x": x + dx * i / 8, "y": y + dy * i / 8}
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    page.wait_for_timeout(150)  # lifted in motion, a finger flings, and the next tap only ends that
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def tab_to(control):
    """Reach a control with Tab, from the heading or paragraph before its figure."""
    control.evaluate("""control => {
        const before = control.closest("figure").previousElementSibling;
        before.tabIndex = -1;
        before.focus();
    }""")
    for _ in range(30):
        control.page.keyboard.press("Tab")
        if control.evaluate("control => control === document.activeElement"):
            return
    pytest.fail("Tab never reached the control")


def label_faults(figure):
    """Name the labels of a live figure that are under 12 px, leave the screen, or overlap."""
    return figure.evaluate("""figure => {
        const labels = [...figure.querySelectorAll(".live svg text")].map(text => {
            const { left, right, top, bottom } = text.getBoundingClientRect();
            const size = parseFloat(getComputedStyle(text).fontSize);
            const leading = (bottom - top - 0.8 * size) / 2;
            const words = text.textContent;
            return { words, size, left, right, top: top + leading, bottom: bottom - leading };
        });
        const meet = (a, b) =>
            a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
        return labels.length ? labels.flatMap((a, i) => [
            ...(a.size < 12 || a.left < 0 || a.right > innerWidth ? [a.words] : []),
            ...labels.slice(0, i).filter(b => meet(a, b)).map(b => `${a.words} over ${b.words}`),
        ]) : ["nothing is drawn"];
    }""")
