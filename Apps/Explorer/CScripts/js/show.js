"use strict";
// Values in messages. A text is shown whole and unescaped or not at all, because the host masks a secret by searching for it.

const { nameOf } = require("./strict.js");
const { typeOf } = require("./values.js");

const longestText = 200;
const longestCollection = 80;

// Gives up, with undefined, as soon as the value cannot fit. That ends cycles too.
function inline(value, room) {
    const type = typeOf(value);
    if (nameOf(value) || (type !== "array" && type !== "object")) return show(value);
    let inside = "";
    for (const key of type === "array" ? value.keys() : Object.keys(value)) {
        inside += (inside ? ", " : "") + (type === "array" ? "" : `${key}: `);
        const left = room - inside.length - 4;
        const part = left > 0 ? inline(value[key], left) : undefined;
        if (part === undefined || part.length > left) return undefined;
        inside += part;
    }
    const [open, close] = type === "array" ? "[]" : "{}";
    return inside ? `${open} ${inside} ${close}` : open + close;
}

/**
 * @param {*} value
 * @returns {string} The value if it is short, or else its kind and size.
 */
function show(value) {
    if (nameOf(value)) return nameOf(value);
    switch (typeOf(value)) {
    case "string": return value.length > longestText ? `a text of ${value.length} characters` : `'${value}'`;
    case "array": return inline(value, longestCollection) || `an array of ${value.length}`;
    case "object": return inline(value, longestCollection) || `an object of ${Object.keys(value).length}`;
    case "map": case "set": return `a ${typeOf(value)} of ${value.size}`;
    case "function": case "asyncfunction": return value.name ? `[Function ${value.name}]` : "[Function]";
    case "date": return value.toJSON() || "Invalid Date";
    default: return Object.is(value, -0) ? "-0" : String(value);
    }
}
exports.show = show;
