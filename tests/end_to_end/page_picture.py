"""Saves a picture of the page on a simulated library. Run by scripts/screenshot."""

import sys
from contextlib import closing

from browser import Browser
from harness import Server, citecast


def main(path):
    with closing(Server()) as server, closing(Browser()) as page:
        server.run("import", stdin=citecast("simulate", "--papers", 5000, "--seed", 1).stdout)
        page.resize(1280, 686)
        page.driver.execute_cdp_cmd("Emulation.setScrollbarsHidden", {"hidden": True})
        page.visit(server, "/")
        page.wait_for_text("#topic", "0 · ")
        with open(path, "wb") as file:
            file.write(page.driver.get_screenshot_as_png())


if __name__ == "__main__":
    main(*sys.argv[1:])
