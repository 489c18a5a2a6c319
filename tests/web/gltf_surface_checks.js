// The part of gltf.test.js that is about terrain, water, trees and walls.

import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, it } from "node:test";

import { exportGlb } from "./gltf_files.js";
import {
    degreesAt,
    needsShared,
    rectangle,
    root,
    set,
    shared,
    writeFeatures,
    writeInput,
    writeTerrain,
} from "./inputs.js";
import { near } from "./near.js";
import { assertValid, blocks, exportAndLoad, pinned, plain, three } from "./gltf_stage.js";

/** @type {(east: number, north: number) => number} */
const hill = (east, north) => 500 + 0.1 * east + 30 * Math.exp(-((east - 40) ** 2 + (north - 90) ** 2) / 5000);

describe("terrain", () => {
    it("alone has the heights of its data", async () => {
        const glb = await exportAndLoad(writeTerrain("hill", hill), ...pinned);
        assert.equal(glb.node("Buildings"), undefined);
        for (const [east, north] of [
            [0, 0],
            [40, 90],
            [40, -90],
            [-113, 71],
            [77, 133],
        ]) {
            near((await three.call("cast", "Terrain", [east, 1000, -north]))?.point[1], hill(east, north), 0.12);
        }
        const { min, max, plan, leastAgreement } = await three.call("measure", "Terrain");
        near(plan, (max[0] - min[0]) * (max[2] - min[2]), 0.01);
        assert.ok(leastAgreement > 0.9);
    });

    it("has its cover baked in place, its water cut out, and trees of their own size", async () => {
        const cover = writeFeatures("cover.geojson", [
            rectangle([-140, -140, 140, 140], { kind: "lawn" }),
            rectangle([-100, 50, -60, 80], { kind: "water" }),
            rectangle([50, -100, 70, -80], { kind: "paving" }),
        ]);
        const trees = writeFeatures("trees.geojson", [
            {
                type: "Feature",
                properties: { height: 20 },
                geometry: { type: "Point", coordinates: degreesAt(20, -60) },
            },
        ]);
        const layers = set(
            "layers.paving.color=#c04080",
            "layers.paving.pattern=plain",
            "layers.grass.color=#308020",
            "layers.grass.pattern=plain",
        );
        await exportAndLoad(
            blocks,
            writeTerrain("hill", hill),
            `cover=${cover}`,
            `trees=${trees}`,
            ...pinned,
            ...plain,
            ...layers,
        );
        near((await three.call("cast", "Terrain", [52, 1000, 82]))?.color, [0xc0, 0x40, 0x80], 5);
        near((await three.call("cast", "Terrain", [52, 1000, 78]))?.color, [0x30, 0x80, 0x20], 5);
        near((await three.call("cast", "Terrain", [48, 1000, 82]))?.color, [0x30, 0x80, 0x20], 5);

        const water = await three.call("measure", "Water");
        near([water.min[0], water.max[0], water.min[2], water.max[2]], [-100, -60, -80, -50], 0.3);
        near(water.max[1], water.min[1], 0.05);
        near(water.plan, 40 * 30, 10);
        assert.equal(await three.call("cast", "Terrain", [-80, 1000, -65]), null);

        const footings = await three.call("footings", [0, 1, 2]);
        near(
            footings.map(({ gap }) => gap),
            [0, 0, 0],
            0.1,
        );
        near(
            footings.map(({ height }) => height),
            [10, 25, 9],
            0.1,
        );
        const tree = await three.call("measure", "Trees");
        near(
            [(tree.min[0] + tree.max[0]) / 2, tree.max[1], (tree.min[2] + tree.max[2]) / 2],
            [20, hill(20, -60) + 20, 60],
            1,
        );
    });

    it("carries the example town, whose trees share a few meshes", async () => {
        const glb = await exportAndLoad(join(root, "examples/town.toml"));
        const trees = glb.children("Trees");
        assert.ok(trees.length > 1000 && new Set(trees.map((tree) => tree.mesh)).size <= 8);
        const grounded = glb.children("Buildings").flatMap(({ extras }, i) => (extras.min_height === "0" ? [i] : []));
        const sample = grounded.filter((_, i) => i % 150 === 0);
        assert.ok(sample.length >= 5);
        for (const { gap, height } of await three.call("footings", sample)) {
            assert.ok(gap < 0.15 && height > 2, `a building of ${height} m hangs ${gap} m above the ground`);
        }
    });
});

describe("surfaces", () => {
    it("of an open model keep their paint, and show from both sides", async () => {
        writeInput("screen.mtl", "newmtl red\nKd 1 0 0\n");
        const faces = "v 0 0 0\nv 8 0 0\nv 8 6 0\nv 0 6 0\nv 8 6 4\nv 0 6 4\nf 1 2 3 4\nf 4 3 5 6\n";
        await exportAndLoad(writeInput("screen.obj", `mtllib screen.mtl\nusemtl red\n${faces}`), ...pinned);
        for (const side of [1, -1]) {
            const hit = await three.call("cast", "screen", [3, 2, 20 * side], [0, 0, -side]);
            near(hit?.point, [3, 2, 0], 0.01);
            near(hit?.color, [255, 0, 0], 1);
        }
    });

    it("of a wall have a window in each bay, and none in the gable", async () => {
        await exportAndLoad(
            blocks,
            ...pinned,
            ...set("buildings.variation=0", "facades.style=masonry", "facades.bay=5", "facades.storey=3"),
        );
        /** @type {(y: number, z: number) => Promise<boolean>} */
        const isWall = async (y, z) => {
            const hit = await three.call("cast", "Barn", [0, y, z], [-1, 0, 0]);
            assert.ok(hit);
            return hit.color[0] > 200;
        };
        const seen = [await isWall(1.5, 33), await isWall(4.5, 37), await isWall(4.5, 35), await isWall(7.2, 33.2)];
        assert.deepEqual(seen, [false, false, true, true]);
    });

    it("of a city model are valid", needsShared, async () => {
        await assertValid(await exportGlb(join(shared, "data/cityjson/zurich_lod2.city.json")));
    });
});
