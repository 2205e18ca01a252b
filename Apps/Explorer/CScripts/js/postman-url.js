"use strict";
// `pm.request.url`.

const { asTexts, entries, makeList, querySyntax } = require("./property-list.js");
const { strict } = require("./strict.js");

function parse(text) {
    // A variable's name may hold any of the characters that divide a URL.
    const names = [];
    const masked = text.trim().replace(/\{\{[^{}]*\}\}/g, name => `\uE000${names.push(name) - 1}\uE000`);
    const restore = part => part && part.replace(/\uE000(\d+)\uE000/g, (_, index) => names[index]);
    const [, protocol, authority, path, query, hash] = /^(?:([^:/?#]+):\/\/)?([^/?#]*)(?:\/([^?#]*))?(?:\?([^#]*))?(?:#(.*))?$/s.exec(masked);
    const [, user, password, host, port] = /^(?:([^:]*)(?::(.*))?@)?(.*?)(?::([^:\]]*))?$/s.exec(authority);
    return {
        protocol: restore(protocol),
        auth: user === undefined ? undefined : { user: restore(user), password: restore(password) },
        host: host.split(".").map(restore),
        port: restore(port),
        path: path === undefined ? undefined : path.split("/").map(restore),
        query: restore(query),
        hash: restore(hash),
    };
}

function partsOf(given) {
    if (!given || typeof given === "string") return parse(given || "");
    if (typeof given.toJSON === "function") return partsOf(given.toJSON());
    return given.host || !given.raw ? given : { ...parse(given.raw), variable: given.variable };
}

const segments = (given, divider) => (typeof given === "string" ? given.replace(/^\//, "").split(divider) : given && [...given]);

/**
 * @param {string | object | undefined} given A URL in any form of the collection format.
 * @returns {object} Its `toJSON` gives that format's object.
 */
exports.makeURL = given => {
    const url = {};
    const queryMembers = () => entries(url.query, querySyntax.parse);
    const pathSegments = () => (segments(url.path, "/") || []).map(segment => (segment && segment.value) || segment);
    const resolve = segment => (/^:/.test(segment) && url.variables.get(segment.slice(1))) || segment;
    const hasQuery = () => queryMembers().some(member => !member.disabled);
    const querySuffix = () => (hasQuery() ? `?${url.getQueryString()}` : "");
    const text = path => {
        const { protocol, auth, hash } = url;
        const credentials = auth ? `${auth.user}${auth.password === undefined ? "" : `:${auth.password}`}@` : "";
        const origin = `${protocol ? `${protocol}://` : ""}${credentials}${url.getRemote()}`;
        return `${origin}${path.map(segment => `/${segment}`).join("")}${querySuffix()}${hash ? `#${hash}` : ""}`;
    };
    Object.assign(url, {
        update(next) {
            const { protocol, auth, host, port, path, query, hash, variable } = partsOf(next);
            const variables = entries(variable).map(entry => ({ key: entry.id, ...entry }));
            Object.assign(url, { protocol, auth, port, hash, host: segments(host, "."), path: segments(path, "/") });
            url.query = makeList("pm.request.url.query", entries(query, querySyntax.parse), querySyntax);
            url.variables = makeList("pm.request.url.variables", variables);
        },
        getHost: () => [].concat(url.host || []).join("."),
        getRemote: () => url.getHost() + (url.port ? `:${url.port}` : ""),
        getPath: () => `/${pathSegments().map(resolve).join("/")}`,
        getQueryString: () => querySyntax.format(queryMembers().filter(member => !member.disabled)),
        getPathWithQuery: () => url.getPath() + querySuffix(),
        addQueryParams: added => (typeof added === "string" ? [added] : [].concat(added)).forEach(item => url.query.add(item)),
        removeQueryParams: removed => [].concat(removed).forEach(item => url.query.remove(item.key || item)),
        toString: () => text(pathSegments().map(resolve)),
        toJSON: () => ({
            raw: text(pathSegments()),
            protocol: url.protocol,
            auth: url.auth,
            host: segments(url.host, "."),
            port: url.port && String(url.port),
            path: url.path && pathSegments().map(String),
            query: asTexts(queryMembers()),
            hash: url.hash,
            variable: asTexts(entries(url.variables)),
        }),
    });
    url.update(given);
    return strict("pm.request.url", url);
};
