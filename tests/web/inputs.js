// Makes inputs, and runs the program on them.

import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const shared = resolve(root, "../shared");
export const needsShared = { skip: !existsSync(shared) && "needs ../shared" };
export const folder = mkdtempSync(join(tmpdir(), "sunfield-web-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

export const origin = { lat: 47, lon: 8 };

/**
 * Longitude and latitude, by the ellipsoid's radii of curvature: good to a few millimetres within 150 m.
 * @param {number} east
 * @param {number} north
 */
export function degreesAt(east, north) {
    const radian = 180 / Math.PI;
    const squaredEccentricity = 0.00669437999014;
    const w = 1 - squaredEccentricity * Math.sin(origin.lat / radian) ** 2;
    const across = 6378137 / Math.sqrt(w);
    const lat = origin.lat + (radian * north * w) / (across * (1 - squaredEccentricity));
    return [origin.lon + (radian * east) / (across * Math.cos(lat / radian)), lat];
}

/**
 * A rectangular feature.
 * @param {number[]} sides West, south, east and north, in metres from the origin.
 * @param {Record<string, string | number>} properties
 */
export function rectangle([west, south, east, north], properties) {
    const ring = [
        [west, south],
        [east, south],
        [east, north],
        [west, north],
        [west, south],
    ];
    const coordinates = [ring.map(([x, y]) => degreesAt(x, y))];
    return { type: "Feature", properties, geometry: { type: "Polygon", coordinates } };
}

/**
 * @param {string} name
 * @param {string | Uint8Array} content
 * @returns {string} Its path.
 */
export function writeInput(name, content) {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
}

/**
 * @param {string} name
 * @param {object[]} features
 */
export function writeFeatures(name, features) {
    return writeInput(name, JSON.stringify({ type: "FeatureCollection", features }));
}

/**
 * An ESRI grid in degrees, some 600 m across.
 * @param {string} name Without an ending.
 * @param {(east: number, north: number) => number} elevation
 */
export function writeTerrain(name, elevation) {
    const [side, cell] = [160, 0.00004];
    const [lon, lat] = degreesAt(1, 1);
    const metres = [cell / (lon - origin.lon), cell / (lat - origin.lat)];
    const offsets = Array.from({ length: side }, (_, i) => i + 0.5 - side / 2);
    const rows = offsets.map((y) => offsets.map((x) => elevation(x * metres[0], -y * metres[1]).toFixed(3)).join(" "));
    const corner = `xllcorner ${origin.lon - (cell * side) / 2}\nyllcorner ${origin.lat - (cell * side) / 2}`;
    writeInput(
        `${name}.prj`,
        'GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]],PRIMEM["Greenwich",0],' +
            'UNIT["degree",0.0174532925199433]]',
    );
    return writeInput(`${name}.asc`, `ncols ${side}\nnrows ${side}\n${corner}\ncellsize ${cell}\n${rows.join("\n")}\n`);
}

/** @param {string[]} args */
export function sunfield(args) {
    if (!process.env.SUNFIELD) {
        throw new Error("Set SUNFIELD to the path of the program.");
    }
    return promisify(execFile)(process.env.SUNFIELD, args);
}

/** @param {string[]} settings */
export const set = (...settings) => settings.flatMap((setting) => ["--set", setting]);
