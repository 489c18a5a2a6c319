// Runs gltf_page.js in Chromium, served from this process.

import { createReadStream } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";

import { launchChromium } from "./chromium.js";
import { root } from "./inputs.js";

const html = `<!doctype html><link rel="icon" href="data:,"><script type="importmap">${JSON.stringify({
    imports: {
        three: "/node_modules/three/build/three.module.js",
        "three/addons/": "/node_modules/three/examples/jsm/",
    },
})}</script>`;

/** @typedef {typeof import("./gltf_page.js")} Page */

export async function openThree() {
    let model = "";
    const server = createServer((request, response) => {
        const { pathname } = new URL(request.url ?? "/", "http://127.0.0.1");
        if (pathname === "/") {
            response.writeHead(200, { "content-type": "text/html" }).end(html);
            return;
        }
        const isModel = pathname === "/site.glb";
        response.setHeader("content-type", isModel ? "model/gltf-binary" : "text/javascript");
        response.setHeader("cache-control", "no-store");
        createReadStream(isModel ? model : join(root, pathname))
            .on("error", () => response.writeHead(404).end())
            .pipe(response);
    });
    await new Promise((resolve) => server.unref().listen(0, "127.0.0.1", () => resolve(null)));
    const browser = await launchChromium();
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/`);

    /**
     * Calls one of the page's functions.
     * @template {keyof Page} Name
     * @param {Name} name
     * @param {Parameters<Page[Name]>} args
     * @returns {Promise<Awaited<ReturnType<Page[Name]>>>}
     */
    const call = (name, ...args) =>
        page.evaluate(async (job) => (await import(job.script))[job.name](...job.args), {
            script: "/tests/web/gltf_page.js",
            name: String(name),
            args: /** @type {unknown[]} */ (args),
        });
    return {
        call,
        /** @param {string} path */
        async load(path) {
            model = path;
            await call("load", "/site.glb");
        },
        async close() {
            await browser.close();
            server.close();
        },
    };
}
