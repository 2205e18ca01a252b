"use strict";
// The types of values, their equality and paths into them.

/**
 * @param {*} value
 * @returns {string} Such as "array", "null" or "regexp".
 */
const typeOf = value => Object.prototype.toString.call(value).slice(8, -1).toLowerCase();
exports.typeOf = typeOf;

function keysOf(value) {
    const keys = [];
    for (const key in value) keys.push(key);
    return keys;
}

/**
 * @param {*} left
 * @param {*} right
 * @param {Array<Array<*>>} [outer] The pairs being compared further out, which a cycle leads back to.
 * @returns {{path: string[], left: *, right: *} | undefined} The first place where they differ.
 */
function difference(left, right, outer = []) {
    if (Object.is(left, right)) return undefined;
    const here = { path: [], left, right };
    const type = typeOf(left);
    if (typeof left !== "object" || typeof right !== "object" || type !== typeOf(right)) return here;
    if (outer.some(pair => pair[0] === left && pair[1] === right)) return undefined;
    const inner = [...outer, [left, right]];
    if (["date", "number", "string", "boolean"].includes(type)) return Object.is(left.valueOf(), right.valueOf()) ? undefined : here;
    if (type === "regexp") return String(left) === String(right) ? undefined : here;
    if (type === "set" || type === "map") return difference([...left].sort(), [...right].sort(), inner) && here;
    if (type !== "object" && left.length === undefined) return here;
    if (type !== "object" && left.length !== right.length) return here;
    const keys = type === "object" ? new Set([...keysOf(left), ...keysOf(right)]) : Array.prototype.keys.call(left);
    for (const key of keys) {
        const isInBoth = type !== "object" || (key in left && key in right);
        const inside = isInBoth ? difference(left[key], right[key], inner) : { path: [], left: left[key], right: right[key] };
        if (inside) return { ...inside, path: [key, ...inside.path] };
    }
    return undefined;
}
exports.difference = difference;

/**
 * @param {*} left
 * @param {*} right
 * @returns {boolean} Whether they are deeply equal.
 */
exports.isEqual = (left, right) => !difference(left, right);

/**
 * @param {*} value
 * @param {string | Array<string | number>} path Such as `items[0].id`. A backslash escapes a dot or a bracket.
 * @returns {{exists: boolean, value: *}}
 */
exports.lookUp = (value, path) => {
    const split = text => (text.match(/(?:\\.|[^.[\]])+/g) || [""]).map(key => key.replace(/\\(.)/g, "$1").replace(/^(["'])(.*)\1$/, "$2"));
    let inner = value;
    for (const key of Array.isArray(path) ? path : split(String(path))) {
        if (inner === null || inner === undefined || !(key in Object(inner))) return { exists: false, value: undefined };
        inner = inner[key];
    }
    return { exists: true, value: inner };
};

/**
 * @template T
 * @param {T} value
 * @param {function(*): *} [change] Applied to all that is neither an array nor a plain object.
 * @returns {T} A deep copy.
 */
exports.copy = (value, change = leaf => leaf) => {
    if (Array.isArray(value)) return value.map(item => exports.copy(item, change));
    if (typeOf(value) !== "object") return change(value);
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, exports.copy(item, change)]));
};
