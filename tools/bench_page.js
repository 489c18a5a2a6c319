// Times a page that Sunfield exported, on the path of the peers' benchmark, and prints one line of JSON like theirs.
// Usage: node tools/bench_page.js PAGE.html DISTANCE_M FRAMES PICTURE.png

import { pathToFileURL } from "node:url";

import { launchChromium } from "../tests/web/chromium.js";

const [path, distance, frames, picture] = process.argv.slice(2);

/**
 * Runs in the page. Returns the milliseconds to a finished frame.
 * @param {{frame: number, range: number}} job
 */
async function timeFrame({ frame, range }) {
    const radians = Math.PI / 180;
    const [bearing, pitch] = [20 + 2 * frame, 55];
    const back = range * Math.sin(pitch * radians);
    const eye = [
        -back * Math.sin(bearing * radians),
        -back * Math.cos(bearing * radians),
        range * Math.cos(pitch * radians),
    ];
    const gl = document.querySelector("canvas").getContext("webgl2");
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    window.sunfield.draw({
        camera: [...eye, bearing % 360, pitch, 36.87, 0, 0, 0].join(),
        minute: String(540 + frame),
    });
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    return performance.now() - start;
}

const browser = await launchChromium();
const system = await browser.newBrowserCDPSession();
const cpuMs = async () =>
    (await system.send("SystemInfo.getProcessInfo")).processInfo.reduce((sum, one) => sum + 1000 * one.cpuTime, 0);
const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
await page.goto(pathToFileURL(path).href);
await page.waitForSelector('#scene[aria-busy="false"]', { timeout: 600_000 });
const draw = (/** @type {number} */ frame) => page.evaluate(timeFrame, { frame, range: Number(distance) });
await draw(0);
await draw(1);
await page.screenshot({ path: picture, style: "#controls, #drawing { visibility: hidden }" });

// As with the peers, presenting is left out.
await page.evaluate(() => (document.body.style.visibility = "hidden"));
await draw(0);
const before = await cpuMs();
const times = [];
for (let frame = 1; frame <= Number(frames); ++frame) {
    times.push(await draw(frame));
}
const frame_cpu_ms = ((await cpuMs()) - before) / times.length;
const renderer = await page.evaluate(() => {
    const gl = document.querySelector("canvas").getContext("webgl2");
    return gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL);
});
console.log(
    JSON.stringify({ renderer, frame_cpu_ms, frame_ms: { median: times.sort((a, b) => a - b)[times.length >> 1] } }),
);
await browser.close();
