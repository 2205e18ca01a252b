"use strict";
// The cookies that scripts have seen set. Requests take theirs from the host's jar, which this does not change.

const { makeList } = require("./property-list.js");

/** @typedef {{url: string, headers: string[][]}} Reply */

const jar = new Map();

function placeOf(url) {
    const [, host, path] = /^(?:[^/]*\/\/)?(?:[^/?#]*@)?(\[[^\]]*\]|[^:/?#]*)[^/?#]*([^?#]*)/.exec(url);
    return { host: host.toLowerCase(), path: path || "/" };
}

function split(text) {
    const [name, ...rest] = text.split("=");
    return [name.trim(), rest.join("=").trim()];
}

function parse(header, place) {
    const [[name, value], ...rest] = header.split(";").map(split);
    const attributes = new Map(rest.map(([key, text]) => [key.toLowerCase(), text]));
    const maxAge = attributes.has("max-age") ? Number(attributes.get("max-age")) : undefined;
    const expiry = maxAge === undefined ? Date.parse(attributes.get("expires")) : Date.now() + maxAge * 1000;
    return {
        key: name,
        name,
        value,
        maxAge,
        expires: Number.isNaN(expiry) ? undefined : new Date(expiry),
        domain: (attributes.get("domain") || place.host).replace(/^\./, "").toLowerCase(),
        hostOnly: !attributes.get("domain"),
        path: attributes.get("path") || place.path.replace(/\/[^/]*$/, "") || "/",
        secure: attributes.has("secure"),
        httpOnly: attributes.has("httponly"),
        sameSite: attributes.get("samesite"),
    };
}

/**
 * @param {Reply} reply
 * @returns {object[]} The cookies that it sets.
 */
exports.setBy = reply => reply.headers.filter(([name]) => name.toLowerCase() === "set-cookie").map(([, text]) => parse(text, placeOf(reply.url)));

const isFor = (cookie, host) => host === cookie.domain || (!cookie.hostOnly && host.endsWith(`.${cookie.domain}`));

/** @param {Reply} reply Its cookies are remembered. */
exports.note = reply => {
    for (const cookie of exports.setBy(reply)) {
        if (isFor(cookie, placeOf(reply.url).host)) jar.set(JSON.stringify([cookie.domain, cookie.path, cookie.name]), cookie);
    }
};

/**
 * @param {Reply} reply
 * @returns {object} Postman's list of the cookies that it sets.
 */
exports.listOf = reply => makeList("pm.response.cookies", exports.setBy(reply));

/**
 * @param {string} url
 * @returns {object} Postman's list of the remembered cookies that apply there.
 */
exports.listFor = url => {
    const { host, path } = placeOf(url);
    const isLive = cookie => !cookie.expires || cookie.expires > Date.now();
    const covers = cookie => `${path}/`.startsWith(cookie.path.replace(/\/?$/, "/"));
    return makeList("pm.cookies", [...jar.values()].filter(cookie => isFor(cookie, host) && covers(cookie) && isLive(cookie)));
};
