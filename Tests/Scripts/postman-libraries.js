const moment = require("moment");

pm.test("Base64 goes both ways", () => {
    pm.expect(["", "f", "fo", "foo", "\u00FF"].map(btoa)).to.eql(["", "Zg==", "Zm8=", "Zm9v", "/w=="]);
    pm.expect(atob("Zm8")).to.equal("fo");
    pm.expect(() => atob("Z")).to.throw("not Base64");
    pm.expect(() => btoa("€")).to.throw("U+00FF");
    pm.expect(Buffer.from("€").toString("base64")).to.equal("4oKs");
    pm.expect(CryptoJS.enc.Base64.parse("4oKs").toString(CryptoJS.enc.Utf8)).to.equal("€");
});

pm.test("any bytes survive each encoding", () => {
    let seed = 1;
    const byte = () => (seed = (seed * 48271) % 2147483647) % 256;
    for (let length = 0; length < 60; length += 1) {
        const bytes = Array.from({ length }, byte);
        for (const name of ["base64", "base64url", "hex", "latin1"]) {
            pm.expect([...Buffer.from(Buffer.from(bytes).toString(name), name)]).to.eql(bytes);
        }
        const text = Buffer.from(bytes).toString("latin1");
        pm.expect([...new URLSearchParams(String(new URLSearchParams([[text, text]])))]).to.eql([[text, text]]);
    }
});

pm.test("CryptoJS has SHA-256", () => {
    pm.expect(String(CryptoJS.SHA256("abc"))).to.equal("ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    const mac = require("crypto-js").HmacSHA256("what do ya want for nothing?", "Jefe");
    pm.expect(CryptoJS.enc.Base64.stringify(mac)).to.equal("W9zBRr9gdU5qBCQmCJV1x1oAPwidJzmDnexYuWTsOEM=");
});

pm.test("uuid makes new ones", () => {
    const uuid = require("uuid");
    pm.expect(uuid.v4()).to.match(/^[\da-f-]{36}$/).and.not.equal(uuid.v4());
});

pm.test("lodash looks through collections", () => {
    const people = [{ id: 2, tags: ["a"] }, { id: 1, tags: [] }];
    pm.expect([_.get(people, "[0].tags[0]"), _.get(people, "x.y", 5)]).to.eql(["a", 5]);
    pm.expect(_.map(_.sortBy(people, "id"), "id")).to.eql([1, 2]);
    pm.expect([_.find(people, { tags: ["a"] }).id, _.some(people, { id: 3 }), _.isEmpty({})]).to.eql([2, false, true]);
    pm.expect(_.times(50, () => _.random(3, 4)).every(number => number === 3 || number === 4)).to.be.true;
    pm.expect(_.shuffle(_.range(3))).to.have.members([0, 1, 2]);
});

pm.test("moment shifts and formats", () => {
    const start = () => moment.utc("2024-01-31T13:04:05.006Z");
    pm.expect(start().add(1, "months").format("YYYY-MM-DD")).to.equal("2024-02-29");
    pm.expect(start().subtract({ days: 9 }).format("ddd, MMM Do [at] h:mm A")).to.equal("Mon, Jan 22nd at 1:04 PM");
    pm.expect(start().endOf("year").toISOString()).to.equal("2024-12-31T23:59:59.999Z");
    pm.expect([start().format(), start().unix()]).to.eql(["2024-01-31T13:04:05Z", 1706706245]);
    pm.expect([start().isBefore(moment()), start().diff("2024-01-30T14:00:00Z", "hours")]).to.eql([true, 23]);
    pm.expect(moment("2023-02-29", moment.ISO_8601).isValid()).to.be.false;
});

pm.test("lodash reads an integer", () => pm.expect(_.parseInt("08")).to.equal(8));
