// What the checks of glTF share: three buildings, the validator, and one browser.

import assert from "node:assert/strict";
import { after, before } from "node:test";
import validator from "gltf-validator";

import { openThree } from "./gltf_browser.js";
import { exportGlb } from "./gltf_files.js";
import { origin, rectangle, set, writeFeatures } from "./inputs.js";

/** @typedef {import("./gltf_files.js").Glb} Glb */

export const pinned = set(`site.origin=${origin.lat},${origin.lon}`);
export const plain = set("buildings.variation=0", "ground.variation=0", "facades.windows=false");

export const blocks = writeFeatures("blocks.geojson", [
    rectangle([-5, -5, 5, 5], { name: "Mill", id: "a1", height: 10, owner: "Quenby" }),
    rectangle([60, 30, 80, 40], { id: "b2", height: 25, "building:colour": "#c02010" }),
    rectangle([-60, -40, -40, -30], { name: "Barn", height: 9, "roof:shape": "gabled", "roof:height": 3 }),
]);

/** @param {Glb} glb */
export async function assertValid(glb) {
    const { issues } = await validator.validateBytes(glb.bytes, { maxIssues: 0 });
    assert.deepEqual(issues.messages.filter((/** @type {any} */ message) => message.severity <= 1).slice(0, 5), []);
}

/** @type {Awaited<ReturnType<typeof openThree>>} */
export let three;
before(async () => {
    three = await openThree();
});
after(() => three?.close());

/** @param {string[]} args */
export async function exportAndLoad(...args) {
    const glb = await exportGlb(...args);
    await assertValid(glb);
    await three.load(glb.path);
    return glb;
}
