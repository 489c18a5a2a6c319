// sunfield export -o site.glb, judged by Khronos's validator and by three.js. In glTF, x is east, y up and z south.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { before, describe, it } from "node:test";
import { PNG } from "pngjs";

import { exportGlb } from "./gltf_files.js";
import { needsShared, rectangle, set, shared, sunfield, writeFeatures, writeInput } from "./inputs.js";
import { near } from "./near.js";
import { assertValid, blocks, exportAndLoad, pinned, plain, three } from "./gltf_stage.js";
import "./gltf_surface_checks.js";

/** @typedef {import("./gltf_files.js").Glb} Glb */

describe("bare footprints", () => {
    /** @type {Glb} */
    let glb;
    before(async () => {
        const view = set("camera.position=0,-100,5", "camera.target=0,0,5", "camera.fov=90", "caption.credit=© Survey");
        const colors = set(
            "buildings.color=#20c040",
            "buildings.roof_color=#806040",
            "ground.color=#a05030",
            "ground.street_color=#a05030",
        );
        glb = await exportAndLoad(
            blocks,
            "--sun",
            "120,30",
            "--size",
            "400x200",
            ...pinned,
            ...plain,
            ...view,
            ...colors,
        );
    });

    it("are closed solids in true metres, with flat outward normals", async () => {
        const box = await three.call("measure", "b2");
        near(box.min, [60, 0, -40], 0.01);
        near(box.max, [80, 25, -30], 0.01);
        near([box.volume, box.leastAgreement * 1e4], [20 * 10 * 25, 1e4], 1);
        const house = await three.call("measure", "Barn");
        near([house.volume, house.leastAgreement * 1e4], [20 * 10 * (6 + 3 / 2), 1e4], 1);
        near((await three.call("cast", "Mill", [1, -9, 2], [0, 1, 0]))?.point, [1, 0, 2], 0.001);
    });

    it("have the colours of the settings and of the data", async () => {
        near((await three.call("cast", "Mill", [0, 5, 50], [0, 0, -1]))?.color, [0x20, 0xc0, 0x40], 1);
        near((await three.call("cast", "Mill", [1, 50, 2]))?.color, [0x80, 0x60, 0x40], 1);
        near((await three.call("cast", "b2", [70, 5, 50], [0, 0, -1]))?.color, [0xc0, 0x20, 0x10], 1);
    });

    it("stand on a plane that has no light or shadow in its colour", async () => {
        for (const [x, z] of [
            [-9, -5],
            [1, 2],
            [200, 150],
        ]) {
            const hit = await three.call("cast", "Ground", [x, 50, z]);
            near(hit?.point, [x, 0, z], 0.001);
            near(hit?.color, [0xa0, 0x50, 0x30], 3);
        }
    });

    it("are named by name, else id, and carry their attributes", () => {
        assert.deepEqual(
            glb.children("Buildings").map((node) => node.name),
            ["Mill", "b2", "Barn"],
        );
        assert.deepEqual(glb.node("Mill").extras, {
            name: "Mill",
            id: "a1",
            height: "10",
            fid: "0",
            owner: "Quenby",
            "sunfield:height_m": 10,
            "sunfield:index": 0,
        });
    });

    it("record their origin and credit", () => {
        const { copyright, extras } = glb.json.asset;
        assert.equal(copyright, "© Survey");
        assert.deepEqual([extras.origin_lat, extras.origin_lon], [47, 8]);
        assert.match(extras.crs, /^\+proj=tmerc \+lat_0=47\.0+ \+lon_0=8\.0+ \+k=1 /);
    });

    it("have the sun in the east-south-east, 30 degrees up", async () => {
        const { toSun, intensity } = await three.call("sun");
        near(toSun, [3 / 4, 1 / 2, Math.sqrt(3) / 4], 1e-5);
        near(intensity, Math.PI, 1e-9);
    });

    it("are seen the right way up by the camera", async () => {
        near(await three.call("project", [100, 55, 0]), [0.5, 0.5], 1e-5);
        const { data } = PNG.sync.read(Buffer.from(await three.call("picture", 400, 200), "base64"));
        /** @type {(x: number, y: number) => string} */
        const hueAt = (x, y) => {
            const pixel = [...data.subarray(4 * (400 * y + x)).subarray(0, 3)];
            return ["red", "green", "blue"][pixel.indexOf(Math.max(...pixel))];
        };
        // Sky, the mill, the ground; the tall block east of the middle, and sky where its mirror image would be.
        const seen = [hueAt(200, 80), hueAt(200, 98), hueAt(200, 150), hueAt(254, 90), hueAt(146, 90)];
        assert.deepEqual(seen, ["blue", "green", "red", "red", "blue"]);
    });
});

describe("cameras and the sun", () => {
    it("a map is orthographic with north up, and a sun that has set gives no light", async () => {
        await exportAndLoad(
            blocks,
            "--camera",
            "top",
            "--sun",
            "270,-10",
            "--size",
            "400x200",
            ...pinned,
            ...set("camera.width=400", "camera.target=0,0,0"),
        );
        near((await three.call("project", [100, 0, -50]))[2], 0, 1);
        near(await three.call("project", [100, 25, -50]), [0.5, 0.5], 1e-5);
        assert.equal((await three.call("sun")).intensity, 0);
    });

    it("a shifted lens becomes a tilt toward the middle of its picture", async () => {
        await exportAndLoad(
            blocks,
            ...pinned,
            ...set("camera.position=0,-100,5", "camera.target=0,0,5", "camera.fov=90", "camera.shift=0.4"),
        );
        near(await three.call("project", [0, 45, 0]), [0, 0], 1e-5);
    });
});

describe("attributes", () => {
    it("that are not chosen appear nowhere, not even as a name", async () => {
        const some = await exportGlb(blocks, "--attributes", "id");
        assert.deepEqual(
            some.children("Buildings").map((node) => node.name),
            ["a1", "b2", "Building 2"],
        );
        assert.doesNotMatch(some.text, /Mill|Barn|Quenby|owner/);
        assert.doesNotMatch((await exportGlb(blocks, "--attributes", "none")).text, /Mill|Quenby|a1|b2/);
    });

    it("of an outline go to its parts, and those of a hidden building stay out", async () => {
        const parts = writeFeatures("parts.geojson", [
            rectangle([0, 0, 20, 10], { building: "yes", name: "Minster", height: 30 }),
            rectangle([0, 0, 10, 10], { "building:part": "yes", height: 30 }),
            rectangle([10, 0, 20, 10], { "building:part": "yes", height: 12 }),
            rectangle([40, 0, 50, 10], { building: "yes", name: "Bunker", height: 4 }),
        ]);
        const glb = await exportGlb(parts, ...set("style.hide=name=Bunker"));
        assert.deepEqual(
            glb.children("Buildings").map(({ name, extras }) => [name, extras.height]),
            [
                ["Minster", "30"],
                ["Minster", "12"],
            ],
        );
        assert.doesNotMatch(glb.text, /Bunker/);
    });

    it("stay text, however awkward", needsShared, async () => {
        const names = ["</script><b>Hall</b>", "=1+1", "东方大厦 Å %s %n"];
        const glb = await exportAndLoad(join(shared, "inputs/awkward_text.geojson"));
        assert.deepEqual(
            glb.children("Buildings").map((node) => [node.name, node.extras.name]),
            names.map((name) => [name, name]),
        );
        for (const name of names) {
            near((await three.call("measure", name)).volume, 1000, 5);
        }
    });

    it("that are not UTF-8 get replacement characters", async () => {
        const text = readFileSync(blocks, "utf8").replace("Mill", "Mühle").replace("owner", "Größe");
        const input = writeInput("latin1.geojson", Buffer.from(text, "latin1"));
        const glb = await exportGlb(input, "--encoding", "utf-8");
        await assertValid(glb);
        assert.equal(glb.node("M\ufffdhle").extras["Gr\ufffd\ufffde"], "Quenby");
    });

    it("that do not exist are refused, and the old file stays", async () => {
        const output = writeInput("old.glb", "old");
        await assert.rejects(sunfield(["export", blocks, "--attributes", "nome", "-o", output]), {
            code: 2,
            stderr: /"name"/,
        });
        assert.equal(readFileSync(output, "utf8"), "old");
    });
});
