function same(actual, expected) {
    client.assert(JSON.stringify(actual) === JSON.stringify(expected), `${JSON.stringify(actual)} is not ${JSON.stringify(expected)}`);
}

let isAtEnd = false;
client.test("tests run after the script, even one that exits", () => same(isAtEnd, true));

client.test("a false assertion throws its message", () => {
    try {
        client.assert(false, "no");
    } catch (error) {
        if (error.message === "no") return;
    }
    throw new Error("The false assertion passed.");
});

client.test("the response has its status, headers and body", () => {
    same([response.status, response.body.owner, response.body.none], [200, { id: 1, email: null }, undefined]);
    same([response.contentType.mimeType, response.contentType.charset], ["application/json", "utf-8"]);
    same([response.headers.valueOf("set-cookie"), response.headers.valuesOf("X-None")], ["sid=abc123; Path=/", []]);
    client.assert(response.headers.valueOf("X-None") === null);
    same(response.cookiesByName("sid").map(cookie => cookie.value), ["abc123"]);
});

client.test("the request is the one that was sent", () => {
    same([request.method, request.url().startsWith(request.environment.get("base")), request.body()], ["GET", true, ""]);
});

client.test("globals are set and cleared", () => {
    client.global.set("id", response.body.id);
    same([client.global.get("id"), client.global.isEmpty()], [7, false]);
    client.global.clear("id");
    client.assert(client.global.get("id") === null);
    client.global.set("id", "a");
    client.global.clearAll();
    same(client.global.isEmpty(), true);
});

client.test("jsonPath gives a value or a list", () => {
    same(["$.owner.id", "$.tags[*]", "$.none"].map(path => jsonPath(response.body, path)), [1, ["a", "b"], null]);
});

client.test("nothing of Postman's is here", () => {
    same([typeof pm, typeof tests, typeof "".has], ["undefined", "undefined", "undefined"]);
});

isAtEnd = true;
client.exit();
throw new Error("The script went on after its exit.");
