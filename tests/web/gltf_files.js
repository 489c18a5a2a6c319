// Has the program write a .glb, and reads it.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { folder, sunfield } from "./inputs.js";

export class Glb {
    /** @param {string} path */
    constructor(path) {
        this.path = path;
        this.bytes = readFileSync(path);
        const jsonEnd = 20 + this.bytes.readUInt32LE(12);
        this.text = new TextDecoder("utf-8", { fatal: true }).decode(this.bytes.subarray(20, jsonEnd));
        /** @type {any} */
        this.json = JSON.parse(this.text);
    }

    /**
     * @param {string} name
     * @returns {any}
     */
    node(name) {
        return this.json.nodes.find((/** @type {any} */ node) => node.name === name);
    }

    /**
     * @param {string} name
     * @returns {any[]}
     */
    children(name) {
        return this.node(name).children.map((/** @type {number} */ index) => this.json.nodes[index]);
    }
}

let exported = 0;

/** @param {string[]} args Inputs and flags. */
export async function exportGlb(...args) {
    const path = join(folder, `site-${exported++}.glb`);
    await sunfield(["export", ...args, "--quality", "fast", "-o", path]);
    return new Glb(path);
}
