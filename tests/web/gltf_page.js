// What three.js makes of a .glb. This runs in the browser, and all coordinates are glTF's.

import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

/** @type {any} */
let gltf;

/** @type {any} */
let renderer;

/** @param {string} url */
export async function load(url) {
    gltf = await new GLTFLoader().loadAsync(url);
    gltf.scene.updateMatrixWorld(true);
}

/**
 * three.js rewrites names, and keeps the file's own in userData.
 * @param {string} name
 * @returns {any}
 */
function find(name) {
    let found;
    gltf.scene.traverse((/** @type {any} */ object) => {
        found ??= object.userData.name === name ? object : undefined;
    });
    if (!found) {
        throw new Error(`There is no node named ${name}.`);
    }
    return found;
}

/**
 * @param {any} object
 * @returns {any[]}
 */
function meshesOf(object) {
    return object.getObjectsByProperty("isMesh", true);
}

/**
 * Sums over a node's triangles. `leastAgreement` is the least cosine between a triangle and its normals.
 * @param {string} name
 * @returns {{min: number[], max: number[], volume: number, plan: number, leastAgreement: number}}
 */
export function measure(name) {
    const box = new THREE.Box3();
    let [volume, plan, leastAgreement] = [0, 0, 1];
    for (const { geometry, matrixWorld } of meshesOf(find(name))) {
        const { position, normal } = geometry.attributes;
        for (let i = 0; i < geometry.index.count; i += 3) {
            const indices = [0, 1, 2].map((corner) => geometry.index.getX(i + corner));
            const corners = indices.map((index) =>
                new THREE.Vector3().fromBufferAttribute(position, index).applyMatrix4(matrixWorld),
            );
            const triangle = new THREE.Triangle(...corners);
            const facing = triangle.getNormal(new THREE.Vector3());
            plan += triangle.getArea() * Math.max(facing.y, 0);
            volume += triangle.getArea() * facing.y * triangle.getMidpoint(new THREE.Vector3()).y;
            corners.forEach((corner) => box.expandByPoint(corner));
            for (const index of indices) {
                leastAgreement = Math.min(
                    leastAgreement,
                    facing.dot(new THREE.Vector3().fromBufferAttribute(normal, index)),
                );
            }
        }
    }
    return { min: box.min.toArray(), max: box.max.toArray(), volume, plan, leastAgreement };
}

/**
 * The colour of the surface at a ray's hit, before any light: sRGB bytes.
 * @param {any} hit
 * @returns {number[]}
 */
function colorAt({ object, face, uv }) {
    const color = object.material.color.clone();
    if (object.geometry.attributes.color) {
        color.multiply(new THREE.Color().fromBufferAttribute(object.geometry.attributes.color, face.a));
    }
    const image = object.material.map?.image;
    if (image) {
        const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
        const texel = (/** @type {number} */ at, /** @type {number} */ size) =>
            -Math.floor((at - Math.floor(at)) * size);
        context.drawImage(image, texel(uv.x, image.width), texel(uv.y, image.height));
        const [r, g, b] = context.getImageData(0, 0, 1, 1).data;
        color.multiply(new THREE.Color((r << 16) | (g << 8) | b));
    }
    return color
        .convertLinearToSRGB()
        .toArray()
        .map((/** @type {number} */ share) => 255 * share);
}

/**
 * Where a ray first meets a visible side of a node.
 * @param {string} name
 * @param {number[]} from
 * @param {number[]} way
 * @returns {{point: number[], color: number[], material: string} | null}
 */
export function cast(name, from, way = [0, -1, 0]) {
    const [hit] = new THREE.Raycaster(new THREE.Vector3(...from), new THREE.Vector3(...way)).intersectObject(
        find(name),
    );
    return hit ? { point: hit.point.toArray(), color: colorAt(hit), material: hit.object.material.name } : null;
}

/**
 * For some of the buildings: how far its lowest points hang above the terrain where that is lowest,
 * and how far its top stands above the terrain there.
 * @param {number[]} places Among their group's children.
 * @returns {{gap: number, height: number}[]}
 */
export function footings(places) {
    const terrain = find("Terrain");
    const { children } = find("Buildings");
    return places.map((place) => {
        const child = children[place];
        const box = new THREE.Box3().setFromObject(child, true);
        const [mesh] = meshesOf(child);
        const feet = new Map();
        for (let vertex = 0; vertex < mesh.geometry.attributes.position.count; ++vertex) {
            const point = mesh.localToWorld(mesh.getVertexPosition(vertex, new THREE.Vector3()));
            if (point.y < box.min.y + 0.01) {
                feet.set(`${point.x} ${point.z}`, point.setY(1e4));
            }
        }
        const down = new THREE.Vector3(0, -1, 0);
        const ground = Math.min(
            ...[...feet.values()].map((foot) => new THREE.Raycaster(foot, down).intersectObject(terrain)[0].point.y),
        );
        return { gap: box.min.y - ground, height: box.max.y - ground };
    });
}

/** @returns {{toSun: number[], intensity: number}} */
export function sun() {
    const light = gltf.scene.getObjectByProperty("isDirectionalLight", true);
    const [from, to] = [light, light.target].map((object) => object.getWorldPosition(new THREE.Vector3()));
    return { toSun: from.sub(to).normalize().toArray(), intensity: light.intensity };
}

/**
 * Where the file's camera shows a point: -1 to 1 from left to right, from bottom to top and from near to far.
 * @param {number[]} point
 * @returns {number[]}
 */
export function project(point) {
    return new THREE.Vector3(...point).project(gltf.cameras[0]).toArray();
}

/**
 * A PNG in base 64, by the file's own camera and sun, with a plain sky.
 * @param {number} width
 * @param {number} height
 * @returns {string}
 */
export function picture(width, height) {
    renderer ??= new THREE.WebGLRenderer();
    renderer.setSize(width, height);
    const scene = new THREE.Scene().add(gltf.scene, new THREE.AmbientLight(0xffffff, 0.5));
    scene.background = new THREE.Color(0x0000ff);
    renderer.render(scene, gltf.cameras[0]);
    return renderer.domElement.toDataURL().split(",")[1];
}
