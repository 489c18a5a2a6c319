// The page on imitations of other graphics drivers. Each must draw the picture that this machine's driver does.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { launchChromium } from "./chromium.js";
import { root, set } from "./inputs.js";
import { exportPage, openPage, shareDiffering } from "./page_driver.js";

const viewport = { width: 400, height: 250 };

/** @type {import("playwright-core").Browser} */
let browser;
let town = "";
/** @type {import("pngjs").PNG} */
let usual;

/** @param {() => void} [imitate] */
async function pictureWith(imitate) {
    const { page, picture, complaints } = await openPage(browser, town, { viewport, before: imitate });
    const seen = await picture();
    const marks = await page.evaluate(() => performance.getEntriesByName("imitated").length);
    await page.close();
    assert.deepEqual([complaints, marks > 0], [[], imitate !== undefined]);
    return seen;
}

before(async () => {
    browser = await launchChromium();
    town = await exportPage(join(root, "examples/town.toml"), ...set("render.samples=1", "shadows.map_size=2048"));
    usual = await pictureWith();
});
after(() => browser.close());

/** Cuts every member of a struct to 16 bits where it is read, as Adreno drivers do. */
function imitateAdreno() {
    const cuts = ["float", "vec2", "vec3", "vec4"]
        .map(
            (type) =>
                `${type} cut(${type} x) { return uintBitsToFloat(floatBitsToUint(clamp(x, -65504.0, 65504.0)) + 0x1000u & 0xFFFFE000u); }`,
        )
        .concat(["uint", "uvec2", "uvec3", "uvec4"].map((type) => `${type} cut(${type} x) { return x & 0xFFFFu; }`));
    const { shaderSource } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.shaderSource = function (shader, source) {
        const members = Array.from(source.matchAll(/^struct \w+ \{([^]*?)^\};/gm), ([, body]) =>
            Array.from(body.matchAll(/^\s*(?:float|vec\d|uint|uvec\d) (\w+);/gm), ([, name]) => name),
        ).flat();
        if (members.length > 0) {
            performance.mark("imitated");
            const read = new RegExp(
                `\\b\\w+(?:\\.\\w+)*?\\.(?:${members.join("|")})\\b(?![(]|[.\\w]* [-+*/]?=\\s)`,
                "g",
            );
            source = source.replace(read, "cut($&)").replace(/precision highp sampler3D;/, `$&\n${cuts.join("\n")}`);
        }
        shaderSource.call(this, shader, source);
    };
}

/** Offers WEBGL_provoking_vertex, and honours it by turning each triangle's first vertex to the end. */
function imitateFirstVertex() {
    const gl = WebGL2RenderingContext.prototype;
    const { getExtension, getSupportedExtensions, bufferData } = gl;
    let provokesFirst = false;
    const extension = {
        FIRST_VERTEX_CONVENTION_WEBGL: 0x8e4d,
        provokingVertexWEBGL: (/** @type {number} */ mode) => (provokesFirst = mode === 0x8e4d),
    };
    Object.assign(gl, {
        getSupportedExtensions() {
            return [...(getSupportedExtensions.call(this) ?? []), "WEBGL_provoking_vertex"];
        },
        getExtension(/** @type {string} */ name) {
            return name === "WEBGL_provoking_vertex" ? extension : Reflect.apply(getExtension, this, [name]);
        },
        bufferData(
            /** @type {number} */ target,
            /** @type {Uint8Array} */ heap,
            /** @type {number} */ usage,
            start = 0,
            length = 0,
        ) {
            if (!provokesFirst || target !== 0x8893 || length === 0) {
                return Reflect.apply(
                    bufferData,
                    this,
                    length === 0 ? [target, heap, usage] : [target, heap, usage, start, length],
                );
            }
            performance.mark("imitated");
            const bytes = heap.slice(start, start + length);
            // Indices of 32 bits are small here, so every second half of them is zero.
            const isWide =
                length % 12 === 0 && new Uint16Array(bytes.buffer).every((half, i) => i % 2 === 0 || half < 2);
            const indices = isWide ? new Uint32Array(bytes.buffer) : new Uint16Array(bytes.buffer);
            for (let i = 0; i + 2 < indices.length; i += 3) {
                indices.set([indices[i + 1], indices[i + 2], indices[i]], i);
            }
            return Reflect.apply(bufferData, this, [target, indices, usage]);
        },
    });
}

/** Allows only textures as large as WebGL 2 promises. */
function imitateLeastLimits() {
    const gl = WebGL2RenderingContext.prototype;
    const { getParameter, texStorage3D } = gl;
    Object.assign(gl, {
        getParameter(/** @type {number} */ name) {
            return name === 0x0d33 || name === 0x84e8 ? 2048 : getParameter.call(this, name);
        },
        texStorage3D(/** @type {number[]} */ ...values) {
            console.assert(Math.max(values[3], values[4]) <= 2048, "A texture is too large.");
            Reflect.apply(texStorage3D, this, values);
        },
    });
}

test("structs whose members keep only 16 bits", async () => {
    assert.ok(shareDiffering(usual, await pictureWith(imitateAdreno)) < 0.005);
});

test("flat values that come from a triangle's first vertex", async () => {
    assert.ok(shareDiffering(usual, await pictureWith(imitateFirstVertex)) < 0.005);
});

test("the smallest textures that a driver may allow", async () => {
    const { page, picture, complaints } = await openPage(browser, town, {
        viewport,
        before: imitateLeastLimits,
        fragment: "#shadows.map_size=8192",
    });
    assert.ok(shareDiffering(usual, await picture()) < 0.005);
    assert.deepEqual(complaints, []);
    await page.close();
});
