// A study in a page: options, cards, lists and links, on a desktop and on a phone.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { PNG } from "pngjs";

import { launchChromium } from "./chromium.js";
import { folder, origin, rectangle, set, sunfield, writeFeatures } from "./inputs.js";
import { exportPage, openPage, render, shareDiffering } from "./page_driver.js";

/** The ids differ from the indices by one, so that a card that confuses the two names the neighbour. */
const houses = [-30, -10, 10].map((x, i) => ({
    id: String(479 + i),
    x: x + 8,
    feature: rectangle([x, 6, x + 16, 14], {
        id: String(479 + i),
        fid: 7,
        height: 9,
        use: i ? "home" : "shop",
        address: `Mill Lane ${i}`,
    }),
}));
const street = writeFeatures(
    "street.geojson",
    houses.map(({ feature }) => feature),
);
const low = writeFeatures("low.geojson", [rectangle([-10, -14, 6, -6], { name: "Low", height: 4 })]);
const tall = writeFeatures("tall.geojson", [rectangle([-12, -10, 8, -2], { name: "Tall", height: 40 })]);

/** A plan in which a metre is 10 pixels at a width of 1,280. */
const plan = [
    "--quality",
    "fast",
    ...set(
        "camera.framing=top",
        "camera.width=128",
        "camera.target=0,0,0",
        `site.origin=${origin.lat},${origin.lon}`,
        "style.id_field=id",
    ),
];
const desktop = { viewport: { width: 1280, height: 760 } };
const phone = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };

/** @type {import("playwright-core").Browser} */
let browser;
const studyPage = join(folder, "study.html");
let plainPage = "";
before(async () => {
    browser = await launchChromium();
    const options = ["--option", `A=${low}`, "--option", `B=${tall}`, "--rule", "bre-vsc"];
    await sunfield([
        "study",
        "impact",
        street,
        ...options,
        ...plan,
        "--page",
        studyPage,
        "--table",
        "buildings",
        "-o",
        join(folder, "buildings.csv"),
    ]);
    await sunfield([
        "study",
        "impact",
        street,
        ...options,
        ...plan,
        "--table",
        "verdicts",
        "-o",
        join(folder, "verdicts.csv"),
    ]);
    plainPage = await exportPage(street, ...plan, "--color-by", "use", "--title", "Mill Lane");
});
after(() => browser.close());

/** @param {string} name */
function rowsOf(name) {
    const [head, ...lines] = readFileSync(join(folder, name), "utf8")
        .replace(/^\uFEFF/, "")
        .trim()
        .split(/\r?\n/);
    const cellsOf = (/** @type {string} */ line) =>
        line.split(/,(?=(?:[^"]*"[^"]*")*[^"]*$)/).map((cell) => cell.replace(/^"|"$/g, ""));
    return lines.map((line) => Object.fromEntries(cellsOf(line).map((cell, i) => [cellsOf(head)[i], cell])));
}

/**
 * @param {import("playwright-core").Page} page
 * @returns {Promise<Record<string, string>>} The first value under each name on the card.
 */
async function cardOf(page) {
    const pairs = await page.$$eval("#facts dt:not(.heading)", (terms) =>
        terms.map((term) => [term.textContent, term.nextElementSibling?.textContent]),
    );
    return { title: await page.innerText("#facts-title"), ...Object.fromEntries(pairs.reverse()) };
}

test("each card has the name and the figures of its row in the tables, in each option", async () => {
    const { page, rest, complaints } = await openPage(browser, studyPage, desktop);
    const verdicts = new Set();
    for (const option of ["A", "B"]) {
        await page.getByRole("button", { name: option, exact: true }).click();
        for (const { id, x } of houses) {
            await page.mouse.click(640 + 10 * x, 280);
            await rest();
            const card = await cardOf(page);
            const own = (/** @type {string} */ file) =>
                rowsOf(file).find((row) => row.option === option && row.label === id) ?? {};
            const [verdict, means] = [own("verdicts.csv"), own("buildings.csv")];
            assert.deepEqual(
                [card.title, card.Verdict, card.Before, card.After, card["Loss (% of sky)"], card.fid],
                [id, verdict.verdict, verdict.before, verdict.after, means.vertical_sky_component_loss_pct, undefined],
            );
            assert.match(card["Loss (% of sky)"], /^\d/);
            assert.match(await page.innerText("#facts"), /At this spot/);
            verdicts.add(card.Verdict);
        }
    }
    assert.ok(verdicts.has("below, within ratio") && verdicts.has("newly fails"));
    assert.match(await page.innerText("#legend"), /vertical sky component[^]*CIE overcast sky/);
    assert.deepEqual(complaints, []);
});

test("the switch changes the buildings and their shadows, and the list and the search fly to a place", async () => {
    const { page, rest, state, picture } = await openPage(browser, studyPage, desktop);
    await page.getByRole("button", { name: "Colours" }).click();
    await page.getByRole("textbox", { name: "Type the date" }).fill("21 March");
    await page.getByRole("textbox", { name: "Type the time" }).fill("12:00");
    await page.keyboard.press("Enter");
    /** The ground north of the houses, which only the tall option shades at noon. */
    const brightness = async (/** @type {string} */ option) => {
        await page.getByRole("button", { name: option, exact: true }).click();
        return (await picture()).data[4 * (1280 * 120 + 620) + 1];
    };
    const lit = await brightness("Existing");
    assert.ok(Math.abs((await brightness("A")) - lit) < 6);
    assert.ok((await brightness("B")) < 0.8 * lit);

    await page.getByRole("button", { name: "A", exact: true }).click();
    await rest();
    assert.match(await page.innerText("#found"), /Failures under other options or rules\s+B\s+\d+ place/i);
    await page.locator("#found button").last().click();
    await rest();
    const failing = rowsOf("verdicts.csv").filter((row) => row.option === "B" && row.verdict === "newly fails");
    const listed = await page.locator("#found b").allInnerTexts();
    assert.ok(failing.length > 0 && failing.every(({ label }) => listed.includes(label)));
    await page.locator("#found button").first().click();
    await rest();
    assert.equal((await cardOf(page)).title, listed[0]);
    await page.fill("#place-search", "mill lane 2");
    await page.keyboard.press("Enter");
    const { camera, building } = await state();
    assert.deepEqual(
        [
            camera
                .split(",")
                .slice(0, 2)
                .map((x) => Math.round(Number(x))),
            building,
        ],
        [[18, 10], "2"],
    );
    await page.fill("#place-search", "castle");
    await rest();
    assert.match(await page.innerText("#found"), /Nothing here has "castle"/);

    const again = await openPage(browser, studyPage, { ...desktop, fragment: new URL(page.url()).hash });
    assert.ok(shareDiffering(await picture(), await again.picture()) < 0.002);
});

test("a screenshot has the legend and the title, and a saved view the selection and the sun's path", async () => {
    const { page, picture, download, rest } = await openPage(browser, plainPage);
    const bare = await picture();
    await page.click("#menu");
    const screenshot = PNG.sync.read(readFileSync(await download("Screenshot")));
    for (const y of [40, 455]) {
        assert.ok(screenshot.data[4 * (800 * y + 16) + 1] < 0.5 * bare.data[4 * (800 * y + 16) + 1]);
    }

    const plain = await openPage(browser, await exportPage(street, ...plan), { fragment: "#building=1&sun_path=true" });
    await plain.rest();
    const seen = PNG.sync.read(await plain.page.screenshot({ style: "#controls { visibility: hidden }" }));
    await plain.page.click("#menu");
    const site = await plain.download("Save view");
    const differing = async (/** @type {string[]} */ ...more) =>
        shareDiffering(seen, await render(site, ...set(...more)), 40);
    const [whole, withoutPath, withoutSelection] = [
        await differing(),
        await differing("sun.path=false"),
        await differing("style.selected=auto"),
    ];
    assert.ok(whole < 0.03 && withoutPath > whole + 0.004 && withoutSelection > whole + 0.004, `${whole}`); // The page has a compass too.
    await rest();
});

test("every day can be dragged to, Space plays after a click, and night and a bad link are told plainly", async () => {
    const { page, rest, state } = await openPage(browser, plainPage, {
        fragment: "#camera=1,2&nonsense=1&sun_path=true",
    });
    assert.equal((await state()).sun_path, "true");
    assert.match(await page.innerText("#toast"), /^Part of this link could not be used/);
    const slider = page.getByRole("slider", { name: "Date" });
    const box = (await slider.boundingBox()) ?? { x: 0, y: 0, width: 0, height: 0 };
    const days = new Set();
    await page.mouse.move(box.x + 1, box.y + box.height / 2);
    await page.mouse.down();
    for (let x = 1; x < box.width; ++x) {
        await page.mouse.move(box.x + x, box.y + box.height / 2);
        days.add(await slider.inputValue());
    }
    await page.mouse.up();
    assert.equal(days.size, 365);

    await page.getByRole("button", { name: "night" }).click();
    await page.getByRole("slider", { name: "Time" }).fill(String(12 * 12));
    await rest();
    assert.equal(await page.getByRole("textbox", { name: "Type the time" }).inputValue(), "Night look");
    await page.getByRole("button", { name: "Sun path" }).click();
    await page.keyboard.press(" ");
    await page.waitForSelector('[data-id="play_day"] [aria-pressed="true"]');
    await page.keyboard.press(" ");
    assert.equal((await state()).sun_path, undefined);
});

test("on a phone a card leaves its building in sight, a message shows over the menu, and a reset moves the thumb", async () => {
    const { page, rest } = await openPage(browser, plainPage, {
        ...phone,
        fragment: "#camera=-2,60,200,0,0,40,128,0,0",
    });
    const topAt = (/** @type {number} */ x, /** @type {number} */ y) =>
        page.evaluate((at) => document.elementFromPoint(at[0], at[1])?.id, [x, y]);
    await rest();
    await page.touchscreen.tap(195, 532);
    await rest();
    assert.deepEqual([(await cardOf(page)).title, await topAt(195, 532)], ["480", "scene"]);

    await page.tap("#menu");
    const slider = page.getByRole("slider", { name: "Intensity" });
    const start = await slider.inputValue();
    await slider.fill("150");
    await page.getByRole("button", { name: "Reset Intensity" }).dispatchEvent("click"); // A phone leaves the focus on the slider.
    await rest();
    assert.equal(await slider.inputValue(), start);
    await page.getByRole("textbox", { name: "Intensity" }).fill("99");
    await page.keyboard.press("Enter");
    await rest();
    assert.equal(await topAt(195, 80), "toast");
});

test("a client's page has no looks and no debug menus", async () => {
    const { page, state } = await openPage(
        browser,
        await exportPage(street, ...plan, ...set("viewer.looks=false", "viewer.menus=false")),
    );
    await page.click("#menu");
    await page.keyboard.press("3");
    assert.deepEqual(await state(), {});
    const text = await page.innerText("#controls");
    assert.match(text, /Screenshot/);
    assert.doesNotMatch(text, /neon|Wind|All settings|Intensity/i);
});

test("a view that was saved in a study gives the study's picture its camera", async () => {
    const { page, picture, download } = await openPage(browser, studyPage, {
        fragment: "#option=B&camera=40,-70,60,330,55,40,0,0,0",
    });
    const seen = await picture();
    await page.click("#menu");
    const [site, drawn] = [await download("Save view"), join(folder, "saved.png")];
    await sunfield([
        "study",
        "impact",
        site,
        ...set("caption.enabled=false", "caption.title=", "style.legend=false"),
        "-o",
        drawn,
    ]);
    const share = shareDiffering(seen, PNG.sync.read(readFileSync(drawn)));
    assert.ok(share < 0.12, `${share} differs, which is more than its caption and labels.`);
});

test("the wind's particles move while the rest of the picture stands still", async () => {
    const path = join(folder, "wind.html");
    await sunfield(["study", "wind", street, ...plan, "--from", "SW", "--grid", "4", "--page", path]);
    const { page, picture, complaints } = await openPage(browser, path);
    const first = await picture();
    await page.getByRole("button", { name: "Play wind" }).click();
    await page.waitForTimeout(1500);
    const playing = await page.screenshot({ style: "#controls, #drawing { visibility: hidden }" });
    const share = shareDiffering(first, PNG.sync.read(playing));
    assert.ok(share > 0.005 && share < 0.3, `${share}`);
    assert.deepEqual(complaints, []);
});
