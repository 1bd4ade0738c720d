NAME = "<img src=x onerror=\"document.title='broken'\"></title></script> & {{ 7 * 7 }}"
PHONE, TABLET, DESKTOP = 320, 768, 1280

CUT_OFF = """() => {
    const faults = [], texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    if (document.documentElement.scrollWidth > innerWidth) faults.push("the page");
    if ([...document.querySelectorAll(".scroll")].some(box => box.scrollWidth > box.clientWidth)) faults.push("table");
    while (texts.nextNode()) {
        if (!texts.currentNode.parentElement.closest("td")) continue;
        for (const number of texts.currentNode.data.matchAll(/[0-9][0-9,.e]*[0-9]/g)) {
            const range = new Range();
            range.setStart(texts.currentNode, number.index);
            range.setEnd(texts.currentNode, number.index + number[0].length);
            if (range.getClientRects().length > 1) faults.push(number[0]);
        }
    }
    return faults;
}"""


def visit(page, address, width=DESKTOP):
    page.set_viewport_size({"width": width, "height": 900})
    page.goto(address)


def column(page, at=0):
    return page.eval_on_selector_all("tbody tr:not([hidden])", f"rows => rows.map(row => row.cells[{at}].textContent)")
