"use strict";
// JSON Schema, by the host's validator, in the forms of the tv4 and Ajv libraries.

const { ask } = require("host");
const { refuse } = require("./script.js");
const { strict, unsupported } = require("./strict.js");
const { typeOf } = require("./values.js");

// Ajv checks these formats by their shapes, and the host's validator checks none.
const date = "[0-9]{4}-[01][0-9]-[0-3][0-9]";
const time = "[0-2][0-9]:[0-5][0-9]:[0-6][0-9](\\.[0-9]+)?";
const zone = "([Zz]|[+-][0-9]{2}(:?[0-9]{2})?)";
const host = "[A-Za-z0-9]([A-Za-z0-9.-]*[A-Za-z0-9])?";
const byte = "(25[0-5]|2[0-4][0-9]|[01]?[0-9]?[0-9])";
const formats = new Map(Object.entries({
    date,
    "time": `${time}${zone}?`,
    "date-time": `${date}[Tt ]${time}${zone}`,
    "email": `[^@ ]+@${host}`,
    "hostname": `${host}\\.?`,
    "ipv4": `${byte}(\\.${byte}){3}`,
    "ipv6": "[0-9A-Fa-f]{0,4}(:[0-9A-Fa-f.]*){2,7}",
    "uri": "[A-Za-z][A-Za-z0-9+.-]*:[^ ]*",
    "uri-reference": "[^ ]*",
    "url": "(https?|ftp)://[^ ]+",
    "uuid": "(urn:uuid:)?[0-9A-Fa-f]{8}(-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}",
}));
const otherFormats = ["regex", "uri-template", "json-pointer", "relative-json-pointer"];
const dataKeywords = ["const", "enum", "default", "examples"];
const namedSchemas = ["properties", "patternProperties", "definitions", "$defs", "dependencies"];
const mapValues = (object, change) => Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

/**
 * @param {*} schema
 * @returns {*} A copy in which each format is a pattern too.
 */
function assertingFormats(schema) {
    if (Array.isArray(schema)) return schema.map(assertingFormats);
    if (typeOf(schema) !== "object") return schema;
    if (otherFormats.includes(schema.format)) unsupported(`the format ${schema.format}`);
    const copy = mapValues(schema, (value, key) => {
        if (dataKeywords.includes(key)) return value;
        return namedSchemas.includes(key) && typeOf(value) === "object" ? mapValues(value, assertingFormats) : assertingFormats(value);
    });
    if (formats.has(schema.format)) copy.allOf = [...(copy.allOf || []), { pattern: `^${formats.get(schema.format)}$` }];
    return copy;
}
exports.assertingFormats = assertingFormats;

/**
 * A schema that cannot be applied fails the script.
 * @param {object | boolean} schema
 * @param {*} value
 * @returns {Array<{path: string, message: string}>}
 */
function faults(schema, value) {
    if (!["object", "boolean"].includes(typeOf(schema))) refuse(`A JSON Schema must be an object, but this one's type is ${typeOf(schema)}.`);
    if (value === undefined) return [{ path: "", message: "is undefined" }];
    try {
        return ask("validate", { schema, value });
    } catch (error) {
        return refuse(error.message);
    }
}
exports.faults = faults;

/**
 * @param {Array<{path: string, message: string}>} list
 * @returns {string} The first few, on one line.
 */
exports.faultsText = list => {
    const shown = list.slice(0, 3).map(fault => `${fault.path || "data"}: ${fault.message}`);
    return shown.join("; ") + (list.length > shown.length ? `; and ${list.length - shown.length} more` : "");
};

// Scripts often print the message alone, and the host's does not name the field.
function errorsOf(schema, value) {
    return faults(schema, value).map(fault => ({ message: exports.faultsText([fault]), dataPath: fault.path, instancePath: fault.path }));
}

function validateMultiple(value, schema, _checksCycles, bansUnknown) {
    if (bansUnknown) unsupported("tv4's banUnknownProperties");
    const errors = errorsOf(schema, value);
    return { valid: !errors.length, errors, missing: [] };
}

function validateResult(...values) {
    const { valid, errors } = validateMultiple(...values);
    return { valid, error: errors[0] || null, missing: [] };
}

/** @type {object} */
exports.tv4 = strict("tv4", {
    error: null,
    missing: [],
    valid: true,
    validateMultiple,
    validateResult,
    validate: (...values) => Object.assign(exports.tv4, validateResult(...values)).valid,
});

/**
 * @constructor
 * @param {object} [options] Those that change the data or add to the schemas are refused.
 */
exports.Ajv = function Ajv(options = {}) {
    for (const name of ["coerceTypes", "useDefaults", "removeAdditional", "schemas", "formats", "keywords", "$data", "nullable"]) {
        if (options[name]) unsupported(`Ajv's option ${name}`);
    }
    const validate = (holder, schema, value) => {
        const errors = errorsOf(options.format === false ? schema : assertingFormats(schema), value);
        holder.errors = errors.length ? errors : null;
        return !errors.length;
    };
    const ajv = strict("Ajv", {
        errors: null,
        validate: (schema, value) => validate(ajv, schema, value),
        compile: schema => function compiled(value) {
            return validate(compiled, schema, value);
        },
        errorsText: (errors = ajv.errors) => (errors ? errors.map(error => error.message).join(", ") : "No errors"),
    });
    return ajv;
};
