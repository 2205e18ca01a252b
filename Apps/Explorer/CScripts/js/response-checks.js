"use strict";
// The checks that Postman adds to chai, as in `pm.response.to.have.status(200)`. Each takes the Subject of expect.js first.

const { show } = require("./show.js");
const { nameOf } = require("./strict.js");
const { isEqual, lookUp, typeOf } = require("./values.js");

const isResponse = value => nameOf(value) === "pm.response";

function responseOf(subject) {
    if (!isResponse(subject.value)) subject.reject(`expected ${show(subject.value)} to be a response`);
    return subject.value;
}

function status(subject, expected) {
    const isCode = typeof expected === "number";
    const actual = responseOf(subject)[isCode ? "code" : "status"];
    subject.assert(actual === expected, not =>
        `expected response to ${not}have status ${isCode ? "code" : "reason"} ${show(expected)}${not ? "" : ` but got ${show(actual)}`}`);
}

function statusClass(subject, ...digits) {
    const { code } = responseOf(subject);
    subject.assert(digits.includes(Math.floor(code / 100)), not =>
        `expected response code to ${not}be ${digits.map(digit => `${digit}XX`).join(" or ")} but found ${code}`);
}

function header(subject, ...[name, ...value]) {
    const kind = nameOf(subject.value) === "pm.request" ? "request" : "response";
    const { headers } = kind === "request" ? subject.value : responseOf(subject);
    if (!value.length || !subject.isNegated) {
        subject.assert(headers.has(name), not => `expected ${kind} to ${not}have header with key ${show(name)}`);
    }
    if (!value.length) return;
    const actual = headers.get(name);
    subject.assert(actual === value[0], not => `expected ${show(name)} ${kind} header to ${not}be ${show(value[0])} but got ${show(actual)}`);
}

function parsed(subject) {
    const response = responseOf(subject);
    try {
        return response.json();
    } catch (_) {
        return undefined;
    }
}

const json = subject => subject.assert(parsed(subject) !== undefined, not => `expected response body ${not}to be a valid json`);
const withBody = subject => subject.assert(responseOf(subject).text(), not => `expected response to ${not}have content in body`);

function equalJSON(subject, expected) {
    const actual = parsed(subject);
    subject.assert(isEqual(actual, expected), not => `expected response body json to ${not}equal ${show(expected)} but got ${show(actual)}`);
}

function body(subject, ...values) {
    const [expected] = values;
    if (!values.length) return withBody(subject);
    if (typeOf(expected) === "object") return equalJSON(subject, expected);
    const text = responseOf(subject).text();
    const isPattern = expected instanceof RegExp;
    return subject.assert(isPattern ? expected.test(text) : text === expected, not =>
        `expected response body to ${not}${isPattern ? "match" : "equal"} ${show(expected)} but got ${show(text)}`);
}

function jsonBody(subject, ...values) {
    const [path, expected] = values;
    if (!values.length) return json(subject);
    if (typeof path !== "string") return equalJSON(subject, path);
    const found = lookUp(parsed(subject), path);
    if (values.length === 1) return subject.assert(found.exists, not => `expected response body json to ${not}contain property ${show(path)}`);
    return subject.assert(found.exists && isEqual(found.value, expected), not =>
        `expected response body json at "${path}" to ${not}contain ${show(expected)} but got ${show(found.value)}`);
}

function jsonSchema(subject, ...[schema]) {
    const { assertingFormats, faults, faultsText } = require("./schema.js");
    const found = faults(assertingFormats(schema), isResponse(subject.value) ? subject.value.json() : subject.value);
    subject.assert(!found.length, not => `expected data to ${not}satisfy schema${not ? "" : ` but found following errors: ${faultsText(found)}`}`);
}

function measure(subject, ...values) {
    if (values.length) subject.claim(subject.value === values[0], `equal ${show(values[0])}`);
}

const inClass = (...digits) => subject => statusClass(subject, ...digits);
const withCode = code => subject => status(subject, code);

/** @type {Object<string, function(object): void>} Checks that run when they are named. */
exports.properties = {
    info: inClass(1),
    success: inClass(2),
    redirection: inClass(3),
    clientError: inClass(4),
    serverError: inClass(5),
    error: inClass(4, 5),
    accepted: withCode(202),
    withoutContent: withCode(204),
    badRequest: withCode(400),
    unauthorized: withCode(401),
    unauthorised: withCode(401),
    forbidden: withCode(403),
    notFound: withCode(404),
    notAcceptable: withCode(406),
    rateLimited: withCode(429),
    json,
    withBody,
};

/** @type {Object<string, function(object, ...*): void>} Checks that run when they are called. */
exports.methods = {
    status,
    statusCode: (subject, code) => status(subject, Number(code)),
    statusReason: (subject, reason) => status(subject, String(reason)),
    statusCodeClass: (subject, digit) => statusClass(subject, digit),
    header,
    body,
    jsonBody,
    jsonSchema,
    responseTime: measure,
    responseSize: measure,
};

/** @type {Object<string, function(object): void>} What a method means for the rest of its chain, called or not. */
exports.prefixes = {
    responseTime: subject => (subject.value = responseOf(subject).responseTime),
    responseSize: subject => (subject.value = responseOf(subject).size().total),
};
