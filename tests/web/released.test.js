// A link to a view of a page, as the first release wrote it, opens the same view in today's page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { launchChromium } from "./chromium.js";
import { root, set } from "./inputs.js";
import { exportPage, openPage, render, shareDiffering } from "./page_driver.js";

const released = join(root, "tests/released");

test("a released link shows what the view that was saved with it does", async (context) => {
    const browser = await launchChromium();
    context.after(() => browser.close());
    const path = await exportPage(
        join(released, "houses.geojson"),
        ...set("import.height_field=roof", "quality=fast", "camera.framing=top", "site.origin=47,8"),
        ...set("sun.time=2026-06-21T15:00", "sun.zone=Europe/Zurich"),
    );
    const fragment = readFileSync(join(released, "view-link.txt"), "utf8").trim();
    const { page, picture, rest } = await openPage(browser, path, { fragment });
    await rest();
    assert.match(await page.innerText("#facts"), /Mill\s+×\s+Height\s+30 m/);
    assert.equal(await page.getByRole("textbox", { name: "Type the time" }).inputValue(), "10:00 UTC+1");
    assert.equal(await page.getByRole("textbox", { name: "Type the date" }).inputValue(), "21 December 2026");
    await page.getByRole("button", { name: "Close" }).click();
    assert.ok(shareDiffering(await picture(), await render(join(released, "saved-view.toml"))) < 0.002);
});
