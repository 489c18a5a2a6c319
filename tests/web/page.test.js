import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { inflateSync } from "node:zlib";
import { PNG } from "pngjs";

import { launchChromium } from "./chromium.js";
import {
    folder,
    needsShared,
    origin,
    rectangle,
    root,
    set,
    shared,
    sunfield,
    writeFeatures,
    writeInput,
} from "./inputs.js";
import { near } from "./near.js";
import { exportPage, openPage, render, shareDiffering } from "./page_driver.js";

const blocks = writeFeatures("blocks.geojson", [
    rectangle([-25, -5, -15, 5], { height: 20, name: "Tower", owner: "Private Person" }),
    rectangle([5, -5, 25, 5], { height: 8, name: "مدرسة", owner: "Another Person" }),
]);

/** A plan 80 m wide in a window 800 pixels wide. */
const plan = [
    "--quality",
    "fast",
    "--camera",
    "top",
    ...set("camera.width=80", "camera.target=0,0,0", `site.origin=${origin.lat},${origin.lon}`),
];

/** @param {Record<string, string>} state */
function cameraOf(state) {
    const [x, y, , bearing, pitch, , width] = state.camera.split(",").map(Number);
    return { x, y, bearing, pitch, width };
}

/** @type {import("playwright-core").Browser} */
let browser;
let planPage = "";
before(async () => {
    browser = await launchChromium();
    planPage = await exportPage(blocks, ...plan, "--time", "2026-06-21T15:00", "--tz", "Europe/Zurich");
});
after(() => browser.close());

test("the mouse steers, picks and moves the time, and the address and a saved file bring the view back", async () => {
    const { page, state, drag, picture, download, complaints, requests } = await openPage(browser, planPage);
    assert.deepEqual(await state(), {});
    await page.mouse.click(200, 250);
    assert.equal((await state()).building, "0");
    assert.match(await page.innerText("#facts"), /Tower\s+×\s+Height\s+20 m/);
    await page.getByRole("button", { name: "Close" }).click();

    await drag([300, 100], [400, 150]);
    near(cameraOf(await state()).x, -10, 0.05);
    near(cameraOf(await state()).y, 5, 0.05);
    await drag([300, 250], [400, 150], "right");
    await page.mouse.wheel(0, -100);
    await page.getByRole("slider", { name: "Time" }).fill(String(10 * 12));
    await page.getByRole("slider", { name: "Date" }).fill("354");
    await page.getByRole("button", { name: "clay" }).click();
    const { bearing, pitch, width } = cameraOf(await state());
    assert.deepEqual([bearing, pitch], [30, 30]);
    near(width, 80 / 2 ** 0.35, 0.05);
    assert.equal(await page.getByRole("textbox", { name: "Type the time" }).inputValue(), "10:00 UTC+1");
    assert.equal(await page.getByRole("textbox", { name: "Type the date" }).inputValue(), "21 December 2026");
    const seen = await picture();

    await page.click("#menu");
    const site = await download("Save view");
    assert.match(readFileSync(site, "utf8"), /sun.time = "2026-12-21T10:00:00\+01:00"/);
    assert.ok(shareDiffering(seen, await render(site)) < 0.002);
    assert.ok(shareDiffering(seen, await render(site, "--time", "2026-12-21T14:00")) > 0.05);
    const screenshot = PNG.sync.read(readFileSync(await download("Screenshot")));
    // The compass and the caption lie above and below these rows.
    const middle = (/** @type {PNG} */ image) => image.data.subarray(4 * 800 * 130, 4 * 800 * 400);
    assert.ok(middle(seen).equals(middle(screenshot)));

    const again = await openPage(browser, planPage, { fragment: new URL(page.url()).hash });
    assert.ok(shareDiffering(seen, await again.picture()) < 0.002);
    assert.deepEqual([complaints, requests.length], [[], 1]);
});

test("the keyboard alone steers, picks and sets the time, and a still page asks for no frames", async () => {
    const { page, state, rest } = await openPage(browser, planPage, {
        before: () => {
            const ask = requestAnimationFrame;
            window.requestAnimationFrame = (draw) => (performance.mark("frame"), ask(draw));
        },
    });
    await rest();
    while (cameraOf({ camera: "0", ...(await state()) }).x < 5) {
        await page.keyboard.press("ArrowRight");
    }
    await page.keyboard.press("Enter");
    assert.equal((await state()).building, "1");
    while (!(await page.evaluate(() => document.activeElement?.id === "Time-minute"))) {
        await page.keyboard.press("Tab");
    }
    const { camera } = await state();
    await page.keyboard.press("ArrowRight");
    assert.deepEqual(await state(), { camera, day: "172", minute: "905", building: "1" });

    await page.keyboard.press(" ");
    await page.waitForFunction(
        (field) => field instanceof HTMLInputElement && /1[6-9]:/.test(field.value),
        await page.getByRole("textbox", { name: "Type the time" }).elementHandle(),
    );
    await page.keyboard.press(" ");
    await rest();
    const frames = () => page.evaluate(() => performance.getEntriesByName("frame").length);
    const counted = await frames();
    await page.mouse.move(300, 200, { steps: 5 });
    await page.waitForTimeout(1000);
    assert.ok(counted > 10);
    assert.equal(await frames(), counted);
});

test("a phone gets every pixel, controls that fit, and fingers that steer", async () => {
    const phone = { viewport: { width: 360, height: 640 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };
    const { page, state, rest } = await openPage(browser, planPage, phone);
    await rest();
    assert.deepEqual(await page.$eval("canvas", (canvas) => [canvas.width, canvas.height]), [720, 1280]);
    await page.touchscreen.tap(90, 320);
    assert.equal((await state()).building, "0");
    await page.tap("#close-facts");
    await page.waitForSelector("#facts", { state: "hidden" });
    for (const control of await page.locator("button:visible, input:visible").all()) {
        const { x, y, width, height } = (await control.boundingBox()) ?? assert.fail();
        assert.ok(x >= 0 && y >= 0 && x + width <= 360 && y + height <= 640 && Math.min(width, height) >= 24);
    }
    const session = await page.context().newCDPSession(page);
    /** @type {["touchStart" | "touchMove" | "touchEnd", number[]][]} */
    const pinch = [
        ["touchStart", [140, 220]],
        ["touchMove", [120, 240]],
        ["touchMove", [100, 260]],
        ["touchEnd", []],
    ];
    for (const [type, places] of pinch) {
        await page.waitForTimeout(200);
        await session.send("Input.dispatchTouchEvent", {
            type,
            touchPoints: places.map((x, id) => ({ x, y: 250, id })),
        });
    }
    near(cameraOf(await state()).width, 40, 0.05);
});

test("the panel changes a setting at once, refuses a bad value, and leaves out what needs the files", async () => {
    const { page, picture, rest } = await openPage(browser, planPage, {
        fragment: "#import.crs=EPSG:2056&camera=1,2&look=clay",
    });
    const first = await picture();
    assert.match(await page.innerText("#toast"), /Part of this link could not be used/);
    await page.click("#menu");
    await page.getByText("All settings").click();
    await page.fill("#search", "crs");
    await rest();
    assert.equal(await page.innerText("#settings"), "");
    await page.fill("#search", "exposure");
    const field = page.locator('[data-id="picture.exposure"] input[type="text"]');
    await field.fill("bright");
    await field.press("Enter");
    assert.match(await page.innerText("#toast"), /must be a number from -10 to 10/);
    await field.fill("-2");
    await field.press("Enter");
    assert.ok(shareDiffering(first, await picture()) > 0.9);
    await page.getByRole("button", { name: "Reset Exposure" }).click();
    assert.equal(shareDiffering(first, await picture(), 0), 0);
});

test("it comes back from a lost context with the same view", async () => {
    const { page, picture, drag, complaints } = await openPage(browser, planPage);
    await picture();
    await drag([300, 100], [380, 150]);
    const seen = await picture();
    const loser = await page.evaluateHandle(() =>
        document.querySelector("canvas")?.getContext("webgl2")?.getExtension("WEBGL_lose_context"),
    );
    await loser.evaluate((extension) => extension?.loseContext());
    await page.getByText("taken the graphics away").waitFor();
    await loser.evaluate((extension) => extension?.restoreContext());
    await page.waitForSelector("#notice", { state: "hidden" });
    assert.ok(shareDiffering(seen, await picture()) < 0.001);
    assert.deepEqual(complaints, []);
});

test("it explains itself without WebGL2, without scripts, and when cut short", async () => {
    const plain = await launchChromium(["--disable-webgl2"]);
    try {
        assert.match(
            await (await openPage(plain, planPage)).page.innerText("#notice"),
            /WebGL 2, which this browser lacks/,
        );
    } finally {
        await plain.close();
    }
    assert.match(
        await (await openPage(browser, planPage, { javaScriptEnabled: false })).page.innerText("#notice"),
        /needs JavaScript/,
    );
    const whole = readFileSync(planPage, "utf8");
    for (const text of [whole.replace(/(id="site"[^>]*>.{200})[^<]*/, "$1"), whole.slice(0, whole.length / 2)]) {
        await (await openPage(browser, writeInput("short.html", text))).page.getByText("cut short").waitFor();
    }
});

test("it draws the town as render does, also with a phone's half floats", async () => {
    const town = [
        join(root, "examples/town.toml"),
        "--size",
        "400x250",
        ...set("render.samples=4", "trees.detail=0.4"),
    ];
    const [path, expected] = await Promise.all([exportPage(...town), render(...town)]);
    const withHalves = () => {
        const gl = WebGL2RenderingContext.prototype;
        const [list, get] = [gl.getSupportedExtensions, gl.getExtension];
        const lacked = /float_linear|float_blend/;
        Object.assign(gl, {
            getSupportedExtensions() {
                return list.call(this)?.filter((name) => !lacked.test(name));
            },
            getExtension(/** @type {string} */ name) {
                return lacked.test(name) ? null : get.call(this, name);
            },
        });
    };
    for (const before of [undefined, withHalves]) {
        const { page, picture, complaints } = await openPage(browser, path, {
            viewport: { width: 400, height: 250 },
            before,
        });
        const share = shareDiffering(await picture(), expected);
        assert.ok(share < 0.01, `${share} of the picture differs`);
        assert.deepEqual(complaints, []);
        await page.close();
    }
});

test("it holds only the attributes and paths that the author allows", async () => {
    const contentOf = (/** @type {string} */ path) =>
        inflateSync(
            Buffer.from(readFileSync(path, "utf8").match(/id="site"[^>]*>([^<]*)/)?.[1] ?? "", "base64"),
        ).toString();
    assert.match(contentOf(planPage), /Private Person[^]*blocks\.geojson/);
    assert.ok(!contentOf(planPage).includes(folder));
    const chosen = contentOf(await exportPage(blocks, "--attributes", "NAME", ...set("export.paths=false")));
    assert.match(chosen, /Tower/);
    assert.doesNotMatch(chosen, /Person|owner|blocks/);
    await assert.rejects(exportPage(blocks, "--attributes", "name,ownr"), { code: 2, stderr: /Did you mean "owner"/ });
    await assert.rejects(sunfield(["export", blocks, "-o", join(folder, "site.pdf")]), {
        code: 2,
        stderr: /\.html for a web page/,
    });
});

test("awkward names stay text", needsShared, async () => {
    const awkward = "</title></script><img src=x onerror=alert(1)> {{site}} 东 &amp;";
    const names = ["</script><b>Hall</b>", "=1+1", "东方大厦 Å %s %n"];
    const style = set(
        "camera.width=80",
        "camera.target=0,0,0",
        "style.color_by=name",
        "style.label=height>1",
        `caption.credit=${awkward}`,
    );
    const path = await exportPage(
        join(shared, "inputs/awkward_text.geojson"),
        "--quality",
        "fast",
        "--camera",
        "top",
        "--title",
        awkward,
        ...style,
    );
    const { page, rest, complaints, requests } = await openPage(browser, path);
    await rest();
    assert.deepEqual(
        [await page.title(), await page.textContent("h1"), await page.textContent("#credit")],
        [awkward, awkward, awkward],
    );
    assert.deepEqual((await page.locator("#legend-key bdi").allTextContents()).sort(), [...names].sort());
    for (const [i, name] of names.entries()) {
        await page.mouse.click(200 + 200 * i, 270);
        await rest();
        assert.equal(await page.textContent("#facts-title"), name);
        await page.keyboard.press("Escape");
        await rest();
    }
    assert.deepEqual([await page.locator("b, img").count(), complaints, requests.length], [0, [], 1]);
});

test(
    "Lower Manhattan is under 3 MB and looks as render draws it, and New York is under 25 MB",
    needsShared,
    async () => {
        const manhattan = [
            join(shared, "data/buildings/lower_manhattan.geojson"),
            "--size",
            "480x300",
            ...set("render.samples=4"),
        ];
        const path = await exportPage(...manhattan);
        assert.ok(statSync(path).size < 3e6);
        const { picture } = await openPage(browser, path, { viewport: { width: 480, height: 300 } });
        const share = shareDiffering(await picture(), await render(...manhattan));
        assert.ok(share < 0.01, `${share} of the picture differs`);
        assert.ok(statSync(await exportPage(join(shared, "data/buildings/new_york.geojson.zip"))).size < 25e6);
    },
);
