// Opens an exported page from its file, and uses it as a person would.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { PNG } from "pngjs";

import { folder, sunfield } from "./inputs.js";

let written = 0;

/**
 * @param {string} command
 * @param {string} ending
 * @param {string[]} args
 * @returns {Promise<string>} The output's path.
 */
async function write(command, ending, args) {
    const path = join(folder, `site-${written++}.${ending}`);
    await sunfield([command, ...args, "-o", path]);
    return path;
}

/** @param {string[]} args */
export const exportPage = (...args) => write("export", "html", args);

/** @param {string[]} args */
export const render = async (...args) => PNG.sync.read(readFileSync(await write("render", "png", args)));

/**
 * The share of colour values that differ by more than `tolerance`.
 * @param {PNG} a
 * @param {PNG} b
 */
export function shareDiffering(a, b, tolerance = 12) {
    assert.deepEqual([a.width, a.height], [b.width, b.height]);
    return a.data.filter((value, i) => Math.abs(value - b.data[i]) > tolerance).length / (0.75 * a.data.length);
}

/**
 * @param {import("playwright-core").Browser} browser
 * @param {string} path
 * @param {import("playwright-core").BrowserContextOptions & {fragment?: string, before?: () => void}} options
 */
export async function openPage(browser, path, { fragment = "", before, ...options } = {}) {
    const page = await browser.newPage({ viewport: { width: 800, height: 500 }, ...options });
    page.setDefaultTimeout(180_000);
    /** @type {string[]} */
    const complaints = [];
    /** @type {string[]} */
    const requests = [];
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on(
        "console",
        (line) => /stall due to ReadPixels|CONTEXT_LOST/.test(line.text()) || complaints.push(line.text()),
    );
    page.on("request", (request) => requests.push(request.url().split("#")[0]));
    if (before) {
        await page.addInitScript(before);
    }
    await page.goto(pathToFileURL(path) + fragment);

    async function rest() {
        await page.waitForSelector('#scene[aria-busy="false"]');
    }

    return {
        page,
        complaints,
        requests,
        rest,

        /** The view, as the address has it. */
        async state() {
            await rest();
            return Object.fromEntries(new URLSearchParams(await page.evaluate(() => location.hash.slice(1))));
        },

        /** What the screen shows under the controls. */
        async picture() {
            await rest();
            return PNG.sync.read(await page.screenshot({ style: "#controls, #drawing { visibility: hidden }" }));
        },

        /**
         * It lets go only once the hand is still, so that nothing is thrown.
         * @param {number[]} from
         * @param {number[]} to
         * @param {"left" | "right"} button
         */
        async drag(from, to, button = "left") {
            await page.mouse.move(from[0], from[1]);
            await page.mouse.down({ button });
            await page.mouse.move(to[0], to[1], { steps: 3 });
            await page.waitForTimeout(200);
            await page.mouse.up({ button });
        },

        /**
         * Clicks a button that saves something, and returns where that went.
         * @param {string} name
         */
        async download(name) {
            const [file] = await Promise.all([
                page.waitForEvent("download"),
                page.getByRole("button", { name }).click(),
            ]);
            const saved = join(folder, file.suggestedFilename());
            await file.saveAs(saved);
            return saved;
        },
    };
}
