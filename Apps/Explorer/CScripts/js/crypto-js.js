"use strict";
// The encodings and SHA-256 of the CryptoJS library.

const { base64, base64url, hex, latin1, sha256, utf8 } = require("./bytes.js");
const { strict } = require("./strict.js");

const contents = new WeakMap();

function wordArray(bytes) {
    const words = strict("CryptoJS's WordArray", {
        sigBytes: bytes.length,
        toString: encoder => (encoder ? encoder.stringify(words) : hex.format(bytes)),
        toJSON: () => hex.format(bytes),
    });
    contents.set(words, bytes);
    return words;
}

function bytesOf(given) {
    if (typeof given !== "string" && !contents.has(given)) throw new TypeError("CryptoJS takes a text or a WordArray.");
    return contents.get(given) || utf8.parse(given);
}

function makeEncoder(name, encoding) {
    const members = { parse: text => wordArray(encoding.parse(text)), stringify: words => encoding.format(bytesOf(words)) };
    return [name, strict(`CryptoJS.enc.${name}`, members)];
}

const encodings = { Base64: base64, Base64url: base64url, Hex: hex, Latin1: latin1, Utf8: utf8 };

/** @type {object} */
exports.CryptoJS = strict("CryptoJS", {
    enc: strict("CryptoJS.enc", Object.fromEntries(Object.entries(encodings).map(entry => makeEncoder(...entry)))),
    SHA256: data => wordArray(sha256(bytesOf(data))),
    HmacSHA256: (data, key) => wordArray(sha256(bytesOf(data), bytesOf(key))),
});
