// Usage: SUNFIELD=PROGRAM node tools/compare_browsers.js FOLDER [INPUT...], under an X server. Compares the picture of
// an exported page with that of `render`, in each browser, and leaves the pictures in the folder.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { PNG } from "pngjs";

import { launchChromium } from "../tests/web/chromium.js";
import { folder, root, set } from "../tests/web/inputs.js";
import { exportPage, render, shareDiffering } from "../tests/web/page_driver.js";

const [kept, ...inputs] = process.argv.slice(2);
const [width, height] = [800, 500];
const mostDiffering = 0.01;
const patienceMs = 300_000;

/** Runs in the browser, in a page that holds the exported one, unchanged, in a frame. */
async function sendPicture() {
    const frame = /** @type {Window & {sunfield: {draw: (view: object) => void}}} */ (frames[0]);
    const canvas = /** @type {HTMLCanvasElement} */ (frame.document.getElementById("scene"));
    while (canvas.getAttribute("aria-busy") !== "false") {
        await new Promise((resolve) => setTimeout(resolve, 500));
        const notice = frame.document.getElementById("notice")?.innerText ?? "";
        if (/could not|lack/.test(notice)) {
            await fetch("/failure", { method: "POST", body: notice });
            return;
        }
    }
    frame.sunfield.draw({});
    canvas.toBlob((body) => void fetch("/picture", { method: "POST", body }));
}

let page = "";
const server = createServer((request, response) => {
    response.setHeader("Content-Type", "text/html");
    if (request.url === "/") {
        response.end(
            `<iframe src="/page" width=${width} height=${height} onload='(${sendPicture.toString()})()'></iframe>`,
        );
    } else if (request.url === "/page") {
        response.end(readFileSync(page));
    } else if (request.url === "/picture") {
        void buffer(request).then((bytes) => server.emit("picture", bytes, response.end()));
    } else if (request.url === "/failure") {
        void buffer(request).then((bytes) => server.emit("error", new Error(bytes.toString()), response.end()));
    } else {
        response.writeHead(404).end();
    }
});
await once(server.listen(0, "127.0.0.1"), "listening");
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
const address = `http://127.0.0.1:${port}/`;

/** @typedef {() => Promise<unknown>} Close */

/**
 * @param {string} program
 * @param {string[]} flags
 * @returns {Close}
 */
function start(program, flags) {
    const env = { ...process.env, HOME: mkdtempSync(join(folder, "home-")) };
    const child = spawn(program, [...flags, address], { env, stdio: "ignore" });
    return () => (child.kill() ? once(child, "exit") : Promise.resolve());
}

/** @param {string[]} flags */
async function startChromium(flags) {
    const browser = await launchChromium(flags);
    await (await browser.newPage()).goto(address);
    return () => browser.close();
}

/** Our server is Firefox's proxy too, so that the requests that it makes by itself stay on this machine. */
function startFirefox() {
    const profile = mkdtempSync(join(folder, "firefox-"));
    const preferences = {
        "webgl.force-enabled": true,
        "datareporting.policy.dataSubmissionEnabled": false,
        "network.connectivity-service.enabled": false,
        "network.proxy.type": 1,
        "network.proxy.failover_direct": false,
        "network.proxy.allow_bypass": false,
        "network.proxy.http": "127.0.0.1",
        "network.proxy.http_port": port,
        "network.proxy.ssl": "127.0.0.1",
        "network.proxy.ssl_port": port,
    };
    const lines = Object.entries(preferences).map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`);
    writeFileSync(join(profile, "user.js"), lines.join(""));
    return start("firefox-esr", ["--no-remote", "--profile", profile]);
}

function startWebKit() {
    const architecture = execFileSync("g++", ["-print-multiarch"], { encoding: "utf8" }).trim();
    return start(`/usr/lib/${architecture}/webkit2gtk-4.1/MiniBrowser`, ["--geometry=1000x700"]);
}

/** @type {Record<string, () => Close | Promise<Close>>} */
const browsers = {
    chromium: () => startChromium([]),
    swiftshader: () => startChromium(["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]),
    firefox: startFirefox,
    webkit: startWebKit,
};

/**
 * @param {PNG} a
 * @param {PNG} b
 */
function peakSignalToNoise(a, b) {
    const squares = a.data.reduce((sum, value, i) => sum + (value - b.data[i]) ** 2, 0);
    return 10 * Math.log10((255 ** 2 * 0.75 * a.data.length) / squares);
}

mkdirSync(kept, { recursive: true });
for (const look of ["day", "night"]) {
    const site = [
        ...(inputs.length > 0 ? inputs : [join(root, "examples/town.toml")]),
        ...set(`look=${look}`, `picture.size=${width}x${height}`, "render.samples=1", "caption.enabled=false"),
    ];
    page = await exportPage(...site);
    const wanted = await render(...site);
    writeFileSync(join(kept, `${look}-render.png`), PNG.sync.write(wanted));
    for (const [name, open] of Object.entries(browsers)) {
        const arrival = once(server, "picture", { signal: AbortSignal.timeout(patienceMs) });
        const close = await open();
        const [bytes] = /** @type {Buffer[]} */ (await arrival.finally(close));
        writeFileSync(join(kept, `${look}-${name}.png`), bytes);
        const seen = PNG.sync.read(bytes);
        const share = shareDiffering(wanted, seen);
        console.log(
            `${look}, ${name}: ${(100 * share).toFixed(2)}% of values differ by over 12 of 255; ` +
                `PSNR ${peakSignalToNoise(wanted, seen).toFixed(1)} dB`,
        );
        process.exitCode ||= share > mostDiffering ? 1 : 0;
    }
}
server.close();
server.closeAllConnections();
