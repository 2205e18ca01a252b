"use strict";
// `pm.response`, and the responses of `pm.sendRequest`.

const { lazy, strict } = require("./strict.js");

const reasons = {
    100: "Continue", 101: "Switching Protocols",
    200: "OK", 201: "Created", 202: "Accepted", 203: "Non-Authoritative Information", 204: "No Content", 205: "Reset Content",
    206: "Partial Content", 207: "Multi-Status",
    300: "Multiple Choices", 301: "Moved Permanently", 302: "Found", 303: "See Other", 304: "Not Modified",
    307: "Temporary Redirect", 308: "Permanent Redirect",
    400: "Bad Request", 401: "Unauthorized", 402: "Payment Required", 403: "Forbidden", 404: "Not Found", 405: "Method Not Allowed",
    406: "Not Acceptable", 407: "Proxy Authentication Required", 408: "Request Timeout", 409: "Conflict", 410: "Gone",
    411: "Length Required", 412: "Precondition Failed", 413: "Payload Too Large", 414: "URI Too Long", 415: "Unsupported Media Type",
    416: "Range Not Satisfiable", 417: "Expectation Failed", 418: "I'm a teapot", 422: "Unprocessable Entity", 423: "Locked",
    424: "Failed Dependency", 426: "Upgrade Required", 428: "Precondition Required", 429: "Too Many Requests",
    431: "Request Header Fields Too Large", 451: "Unavailable For Legal Reasons",
    500: "Internal Server Error", 501: "Not Implemented", 502: "Bad Gateway", 503: "Service Unavailable", 504: "Gateway Timeout",
    505: "HTTP Version Not Supported", 507: "Insufficient Storage",
};

function parseJSON(text) {
    try {
        return JSON.parse(text.replace(/^\uFEFF/, ""));
    } catch (_) {
        // The engine's message quotes a piece of the body, which could be a piece of a secret.
        throw Object.assign(new Error(`The response's body is ${text ? "not JSON" : "empty"}.`), { name: "JSONError" });
    }
}

function makeHeaders(pairs) {
    const { headerSyntax, makeList } = require("./property-list.js");
    return makeList("pm.response.headers", pairs.map(([key, value]) => ({ key, value })), headerSyntax);
}

/**
 * @param {{url: string, headers: string[][], size: number, milliseconds: number}} reply
 * @param {function(): number} code Called only if the script looks at the status, and at most once.
 * @param {function(): string} body Likewise.
 * @param {function(*): *} [seen] Passes on the status or the body, each time that the script reads it.
 * @returns {object}
 */
exports.makeResponse = (reply, code, body, seen = value => value) => {
    const content = lazy({}, { body, code });
    const members = {
        responseTime: reply.milliseconds,
        responseSize: reply.size,
        get code() { return seen(content.code); },
        get status() { return reasons[members.code] || ""; },
        text: () => seen(content.body),
        json: () => parseJSON(members.text()),
        reason: () => members.status,
        size() {
            const header = String(members.headers).length;
            return { body: reply.size, header, total: reply.size + header };
        },
        toJSON: () => ({ code: members.code, status: members.status, header: members.headers, responseTime: reply.milliseconds }),
    };
    lazy(members, {
        headers: () => makeHeaders(reply.headers),
        cookies: () => require("./cookies.js").listOf(reply),
        stream: () => require("./buffer.js").Buffer.from(content.body),
    });
    const response = strict("pm.response", members);
    Object.defineProperty(members, "to", { get: () => require("./expect.js").expect(response).to });
    return response;
};
