import assert from "node:assert/strict";

/**
 * @param {number | number[] | undefined} actual
 * @param {number | number[]} expected
 * @param {number} tolerance
 */
export function near(actual, expected, tolerance) {
    const values = [actual ?? NaN].flat();
    const isNear = [expected].flat().every((wanted, i) => Math.abs(values[i] - wanted) <= tolerance);
    assert.ok(isNear, `${actual} is not within ${tolerance} of ${expected}`);
}
