"use strict";
// As much of Node's `Buffer` as it takes to go from one encoding to another.

const { base64, base64url, hex, latin1, utf8 } = require("./bytes.js");
const { strict, unsupported } = require("./strict.js");

const encodings = new Map(Object.entries({ base64, base64url, hex, latin1, utf8, "utf-8": utf8, "binary": latin1 }));
const encoding = (name = "utf8") => encodings.get(name.toLowerCase()) || unsupported(`the encoding ${name}`);

function from(given, name) {
    if (typeof given !== "string" && !(given && given[Symbol.iterator])) throw new TypeError("Buffer.from takes a text or a list of bytes.");
    const bytes = typeof given === "string" ? encoding(name).parse(given) : [...given].map(byte => byte & 255);
    return strict("Buffer", {
        length: bytes.length,
        toString: (wanted, start, end) => encoding(wanted).format(bytes.slice(start, end)),
        toJSON: () => ({ type: "Buffer", data: bytes }),
        [Symbol.iterator]: () => bytes.values(),
    });
}

function Buffer(given, name) {
    return from(given, name);
}

/** @type {function} */
exports.Buffer = strict("Buffer", Object.assign(Buffer, { from, byteLength: (given, name) => from(given, name).length }));
