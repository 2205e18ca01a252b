// Each row is a check that holds, one that does not, and the message of that one.
const expect = pm.expect;
const record = pm.response.json();
const rows = [
    [() => expect(1).to.equal(1), () => expect(1).to.equal("1"), "expected 1 to equal '1'"],
    [() => expect(1).to.not.eq(2), () => expect(1).not.to.equal(1), "expected 1 to not equal 1"],
    [() => expect([]).to.deep.equal([]), () => expect([]).to.equal([]), "expected [] to equal []"],
    [() => expect({ a: [1] }).to.eql({ a: [1] }), () => expect({ a: [1] }).to.eql({ a: [2] }), "but a.0 is 1 and not 2"],
    [() => expect({ a: 1, b: 2 }).to.eql({ b: 2, a: 1 }), () => expect({}).to.eql({ a: undefined }), "to deeply equal"],
    [() => expect(new Date(1)).to.eql(new Date(1)), () => expect(new Date(1)).to.eql(new Date(2)), "to deeply equal"],
    [() => expect(true).to.be.true, () => expect(1).to.be.true, "expected 1 to be true"],
    [() => expect(false).to.be.false, () => expect(0).to.be.false, "expected 0 to be false"],
    [() => expect(null).to.be.null, () => expect(undefined).to.be.null, "expected undefined to be null"],
    [() => expect(record.none).to.be.undefined, () => expect(null).to.be.undefined, "to be undefined"],
    [() => expect(0).to.exist, () => expect(null).to.exist, "expected null to exist"],
    [() => expect("a").to.be.ok, () => expect("").to.be.ok, "expected '' to be truthy"],
    [() => expect(NaN).to.be.NaN, () => expect("a").to.be.NaN, "to be NaN"],
    [() => expect({}).to.be.empty, () => expect([0]).to.be.empty, "expected [ 0 ] to be empty"],
    [() => expect("a").to.not.be.empty, () => expect(undefined).to.not.be.empty, "non-string primitive undefined"],
    [() => expect([]).to.be.an("Array").that.is.empty, () => expect([]).to.be.an("object"), "expected [] to be an object"],
    [() => expect("abc").to.include("b"), () => expect("abc").to.contain("d"), "expected 'abc' to include 'd'"],
    [() => expect([{}]).to.deep.include({}), () => expect([{}]).to.include({}), "to include {}"],
    [() => expect(record).to.include({ id: 7 }), () => expect(record).to.include({ id: 7, name: "Bo" }), "to include"],
    [() => expect([1]).to.not.include(2), () => expect(undefined).to.not.include("a"), "is invalid for this assertion"],
    [() => expect(record).to.have.property("id", 7), () => expect(record).to.have.property("id", 8), "of 8, but got 7"],
    [() => expect(record).to.not.have.property("id", 8), () => expect(record).to.not.have.property("id"), "to not have"],
    [() => expect(record).to.have.property("id").above(6), () => expect(record).to.have.property("id").a("string"), "7"],
    [() => expect(record).to.have.nested.property("tags[1]", "b"), () => expect(record).nested.property("a.b"), "'a.b'"],
    [() => expect({ a: 1 }).to.have.own.property("a"), () => expect({}).to.have.ownProperty("toString"), "own property"],
    [() => expect(record.owner).to.have.all.keys("id", "email"), () => expect(record.owner).keys("id"), "has [ 'email' ]"],
    [() => expect(record).to.include.keys(["id"]), () => expect(record).to.include.keys("id", "x"), "lacks [ 'x' ]"],
    [() => expect(record).to.have.any.keys("id", "x"), () => expect(record).to.have.any.keys("x"), "any of the keys"],
    [() => expect([1, 2]).to.have.members([2, 1]), () => expect([1, 2]).to.have.members([1, 1]), "the same members"],
    [() => expect([1, 2]).to.include.members([2]), () => expect([1, 2]).ordered.members([2, 1]), "same ordered members"],
    [() => expect(1).to.be.oneOf([1, 2]), () => expect(3).to.be.oneOf([1, 2]), "expected 3 to be one of [ 1, 2 ]"],
    [() => expect(2).to.be.above(1), () => expect(1).to.be.greaterThan(1), "expected 1 to be above 1"],
    [() => expect(1).to.be.below(2), () => expect("1").to.be.below(2), "expected '1' to be a number or a date"],
    [() => expect(1).to.be.at.least(1).and.at.most(1), () => expect(3).to.be.within(1, 2), "to be within 1..2"],
    [() => expect(1.1).to.be.closeTo(1, 0.2), () => expect(2).to.be.closeTo(1, 0.2), "to be close to 1 +/- 0.2"],
    [() => expect([1]).to.have.lengthOf(1), () => expect("ab").to.have.length(1), "to have a length of 1 but got 2"],
    [() => expect([1]).to.have.length.above(0), () => expect([]).lengthOf.at.least(1), "a length at least 1 but got 0"],
    [() => expect("ab").to.match(/^a/), () => expect("ab").to.match(/^b/), "expected 'ab' to match /^b/"],
    [() => expect("ab").to.have.string("a"), () => expect("ab").to.have.string("c"), "to contain 'c'"],
    [() => expect(2).to.satisfy(n => n > 1), () => expect(1).to.satisfy(n => n > 1), "to satisfy"],
    [() => expect([]).to.be.instanceOf(Array), () => expect({}).to.be.instanceOf(Array), "an instance of Array"],
    [() => expect(() => null.a).to.throw(TypeError), () => expect(() => {}).to.throw(), "to throw an error"],
    [() => expect(1, "id").to.equal(1), () => expect(1, "id").to.equal(2), "id: expected 1 to equal 2"],
    [() => expect(1).to.equal(1, "id"), () => expect(1).to.equal(2, "id"), "id: expected 1 to equal 2"],
    [() => expect(1 === 1), () => expect.fail("no"), "no"],
    [() => expect("x".repeat(200)).to.be.ok, () => expect("x".repeat(200)).to.be.null, `'${"x".repeat(200)}'`],
    [() => expect("x".repeat(201)).to.be.ok, () => expect("x".repeat(201)).to.be.null, "a text of 201 characters"],
    [() => expect(Array(99)).to.be.ok, () => expect(Array(99).fill(1)).to.be.null, "expected an array of 99 to"],
    [() => expect({ a: "" }).to.be.ok, () => expect({ a: "x".repeat(99) }).to.be.null, "expected an object of 1 to"],

    [() => pm.response.to.have.status(200), () => pm.response.to.have.status(201), "status code 201 but got 200"],
    [() => pm.response.to.have.status("OK"), () => pm.response.to.have.status("Created"), "reason 'Created' but got 'OK'"],
    [() => pm.response.to.be.ok, () => pm.response.to.not.be.ok, "to not have status code 200"],
    [() => pm.response.to.be.success, () => pm.response.to.be.error, "to be 4XX or 5XX but found 200"],
    [() => pm.response.to.not.be.notFound, () => pm.response.to.be.notFound, "status code 404 but got 200"],
    [() => expect(pm.response).to.be.json.and.withBody, () => expect({}).to.be.json, "expected {} to be a response"],
    [() => pm.response.to.have.header("content-type"), () => pm.response.to.have.header("X"), "header with key 'X'"],
    [() => pm.response.to.have.header("Set-Cookie", "sid=abc123; Path=/"), () => pm.response.to.have.header("Set-Cookie", "a"), "'a'"],
    [() => pm.response.to.have.body(/Ada/), () => pm.response.to.have.body("Ada"), "expected response body to equal 'Ada'"],
    [() => pm.response.to.have.jsonBody("owner.id", 1), () => pm.response.to.have.jsonBody("owner.x"), "property 'owner.x'"],
    [() => pm.response.to.have.jsonBody(record), () => pm.response.to.have.jsonBody({ id: 7 }), "json to equal { id: 7 }"],
    [() => pm.response.to.have.responseTime.below(1e9), () => pm.response.to.have.responseTime.below(0), "to be below 0"],
    [() => pm.response.to.have.jsonSchema({ required: ["id"] }), () => pm.response.to.have.jsonSchema({ required: ["x"] }), "schema"],
];

for (const [holds, fails, message] of rows) {
    pm.test(String(fails), () => {
        holds();
        try {
            fails();
        } catch (error) {
            if (error.name === "AssertionError" && error.message.includes(message)) return;
            throw error;
        }
        throw new Error("The false check passed.");
    });
}
