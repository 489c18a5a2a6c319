// The system's Chromium, drawing through the same OpenGL driver as the program.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** @param {string[]} flags */
export function launchChromium(flags = []) {
    const executablePath = (process.env.PATH ?? "")
        .split(delimiter)
        .flatMap((directory) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(directory, name)))
        .find(existsSync);
    if (!executablePath) {
        throw new Error("There is no chromium on PATH. Install the package chromium.");
    }
    const offline = ["--disable-quic", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
    const driver = ["--use-gl=angle", "--use-angle=gl-egl", "--ignore-gpu-blocklist", "--disable-gpu-watchdog"];
    return chromium.launch({ executablePath, args: [...driver, ...offline, ...flags] });
}
