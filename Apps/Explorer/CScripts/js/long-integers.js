"use strict";
// Integers in JSON that a JavaScript number cannot hold, such as 64-bit ids.

const { refuse } = require("./script.js");

// How each such integer prints once it is rounded.
const rounded = new Set();

function note(text) {
    if (!/\d{16}/.test(text)) return;
    const outsideStrings = text.replace(/\\./g, "").replace(/"[^"]*"/g, "");
    for (const number of outsideStrings.match(/\d[\d.eE+-]{15,}/g) || []) {
        const printed = String(Number(number));
        if (/^\d+$/.test(number) && printed !== number) rounded.add(printed);
    }
}

/** Makes `JSON.parse` remember the integers that it rounds. */
exports.watchJSON = () => {
    const parse = JSON.parse;
    JSON.parse = (text, reviver) => {
        const value = parse(text, reviver);
        note(String(text));
        return value;
    };
};

/**
 * Fails the script if a value that is about to leave it holds a rounded integer, as a number or in a text.
 * @param {*} value
 * @param {string} place What holds it, for the message.
 */
exports.refuseRounded = (value, place) => {
    if (!rounded.size) return;
    const numbers = JSON.stringify(value).match(/\d(?:\.\d+)?e\+\d+|\d{16,}/g) || [];
    if (!numbers.some(number => rounded.has(number))) return;
    refuse(`${place} would hold a wrong number: an integer in the JSON is beyond 2^53, so JavaScript lost its last digits. `
        + "Take it from the text of the body instead.");
};
