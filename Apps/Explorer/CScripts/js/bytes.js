"use strict";
// Bytes, as arrays of numbers, to and from text.

const { ask } = require("host");

/** @typedef {{parse: function(string): number[], format: function(number[]): string}} Encoding */

const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/** @type {Encoding} */
const latin1 = {
    parse: text => String(text).split("").map(unit => unit.charCodeAt(0) & 255),
    format: bytes => bytes.map(byte => String.fromCharCode(byte)).join(""),
};

/** @type {Encoding} */
const hex = {
    parse(text) {
        if (/[^\da-f]/i.test(text) || text.length % 2) throw new Error("The text is not hexadecimal.");
        return (text.match(/../g) || []).map(pair => parseInt(pair, 16));
    },
    format: bytes => bytes.map(byte => byte.toString(16).padStart(2, "0")).join(""),
};

/** @type {Encoding} Throws on what is not UTF-8. */
const utf8 = {
    parse: text => latin1.parse(unescape(encodeURIComponent(text))),
    format(bytes) {
        try {
            return decodeURIComponent(escape(latin1.format(bytes)));
        } catch (_) {
            throw new Error("The bytes are not UTF-8.");
        }
    },
};

/** @type {Encoding} Parses the URL-safe alphabet too. */
const base64 = {
    parse(text) {
        const digits = String(text).replace(/\s/g, "").replace(/={1,2}$/, "").replace(/-/g, "+").replace(/_/g, "/");
        if (/[^A-Za-z\d+/]/.test(digits) || digits.length % 4 === 1) throw new Error("The text is not Base64.");
        return (digits.match(/.{1,4}/g) || []).flatMap(group => {
            const bits = [...group.padEnd(4, "A")].reduce((sum, digit) => sum * 64 + alphabet.indexOf(digit), 0);
            return [bits >> 16, (bits >> 8) & 255, bits & 255].slice(0, group.length - 1);
        });
    },
    format(bytes) {
        let text = "";
        for (let start = 0; start < bytes.length; start += 3) {
            const group = bytes.slice(start, start + 3);
            const bits = (group[0] << 16) | (group[1] << 8) | group[2];
            text += [18, 12, 6, 0].map((shift, index) => (index > group.length ? "=" : alphabet[(bits >> shift) & 63])).join("");
        }
        return text;
    },
};

/** @type {Encoding} Without padding. */
const base64url = {
    parse: base64.parse,
    format: bytes => base64.format(bytes).replace(/=/g, "").replace(/\+/g, "-").replace(/\//g, "_"),
};

Object.assign(exports, { latin1, hex, utf8, base64, base64url });

/**
 * @param {string} text Base64.
 * @returns {string} A character for each byte.
 */
exports.atob = text => latin1.format(base64.parse(text));

/**
 * @param {string} text A character for each byte.
 * @returns {string} Base64.
 */
exports.btoa = text => {
    if (/[\u0100-\uFFFF]/.test(text)) throw new Error("btoa takes only characters up to U+00FF.");
    return base64.format(latin1.parse(text));
};

/**
 * @param {number[]} data
 * @param {number[]} [key] Makes it an HMAC.
 * @returns {number[]}
 */
exports.sha256 = (data, key) => hex.parse(ask("digest", { algorithm: "sha256", data: hex.format(data), key: key && hex.format(key) }));
