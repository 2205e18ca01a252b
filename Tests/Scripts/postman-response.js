pm.test("the response has its status, headers and body", () => {
    pm.expect([pm.response.code, pm.response.status, pm.response.reason()]).to.eql([200, "OK", "OK"]);
    pm.expect(pm.response.headers.get("CONTENT-TYPE")).to.equal("application/json; charset=utf-8");
    pm.expect(pm.response.headers.get("X-None")).to.be.undefined;
    pm.expect(pm.response.headers.toObject()).to.have.property("set-cookie");
    pm.expect(pm.response.json()).to.eql({ id: 7, name: "Ada", tags: ["a", "b"], owner: { id: 1, email: null } });
    pm.expect(pm.response.responseSize).to.equal(pm.response.text().length);
    pm.expect(pm.response.responseTime).to.be.at.least(0);
});

pm.test("each json() is a fresh copy", () => {
    pm.response.json().id = 8;
    pm.expect(pm.response.json().id).to.equal(7);
});

pm.test("cookies are listed", () => {
    pm.expect(pm.cookies.get("sid")).to.equal("abc123");
    pm.expect([pm.cookies.has("sid", "abc123"), pm.cookies.has("other")]).to.eql([true, false]);
    pm.expect(pm.response.cookies.one("sid").path).to.equal("/");
});

pm.test("the request is the one that was sent", () => {
    pm.expect(pm.request.method).to.equal("GET");
    pm.expect(pm.request.url.toString().startsWith(pm.environment.get("base"))).to.be.true;
    pm.expect(pm.info).to.include({ eventName: "test", iteration: 0, iterationCount: 1 });
});

pm.test("probes and printing fail nothing", async () => {
    pm.expect(await pm.response).to.equal(pm.response);
    pm.expect(JSON.parse(JSON.stringify(pm.response)).code).to.equal(200);
    pm.expect(["vault" in pm, typeof xml2Json, typeof client, typeof response]).to.eql([false, "undefined", "undefined", "undefined"]);
    pm.expect(`${pm.environment}`).to.be.a("string");
});

pm.test("schemas are checked by tv4 and Ajv", () => {
    const Ajv = require("ajv");
    const validate = new Ajv({ allErrors: true }).compile({ required: ["id"] });
    pm.expect([validate(pm.response.json()), validate.errors]).to.eql([true, null]);
    pm.expect([validate({}), validate.errors.length]).to.eql([false, 1]);
    pm.expect(tv4.validate(pm.response.json(), { required: ["id"] })).to.be.true;
    pm.expect(tv4.validate({}, { required: ["id"] })).to.be.false;
    pm.expect(tv4.error.message).to.include("id");
});
