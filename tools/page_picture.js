// Usage: node tools/page_picture.js PAGE.html FRAGMENT PICTURE.jpg. Takes a screenshot of a page, for the manual.

import { pathToFileURL } from "node:url";

import { launchChromium } from "../tests/web/chromium.js";

const [path, fragment, picture] = process.argv.slice(2);
const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1280, height: 760 } });
await page.goto(`${pathToFileURL(path)}#${fragment}`);
await page.waitForSelector('#scene[aria-busy="false"]', { timeout: 600_000 });
await page.screenshot({ path: picture, quality: 88 });
await browser.close();
