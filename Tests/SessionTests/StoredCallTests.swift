import ExplorerCatalog
import ExplorerSession
import ExplorerStorage
import Libretto
import Testing

struct StoredCallTests {
    @Test func ordinaryValuesAreKeptWhole() throws {
        let address = server + "/a/507f1f77bcf86cd799439011?sort_key=name&pageToken=CiAKGjBpNDd2Nmp2Zml2cXRw&key=color"
        let body = #"{"max_tokens":100, "key":"color", "owner": "507f1f77bcf86cd799439011", "has_password": true}"#
        let spec = CallSpec(
            .post, address, [.parameter(.query, "sha"): String(repeating: "2fd4e", count: 8)], body: body)
        let stored = try StoredCall(spec, in: session())
        #expect(stored.withheld == [] && stored.request.target == address && stored.request.body == body)
        #expect(try session().prepare(spec).displayURL.hasPrefix(address + "&sha=2fd4e"))
    }

    @Test func secretsAreWithheldAndNamed() throws {
        let spec = CallSpec(
            .post, "http://root:hunter2@127.0.0.1:9/a/hunter2-known?token=hunter2&limit=5",
            [
                .parameter(.header, "X-API-Key"): "hunter2-known", .parameter(.query, "q"): "a hunter2-known",
                .parameter(.cookie, "c"): "hunter2", .parameter(.header, "Authorization"): "Bearer ${TOKEN}",
                .parameter(.query, "next_url"): "http://127.0.0.1:9/?api_key=hunter2",
            ],
            body:
                #"{"user": "demo", "login": {"password": "hunter2"}, "credentials": [{"a": 2}], "s": "{\"pin\":\"hunter2\"}"}"#
        )
        let stored = try StoredCall(spec, in: session())
        #expect(!"\(stored.request)".contains("hunter2"))
        #expect(stored.request.target == "http://root:REDACTED@127.0.0.1:9/a/REDACTED?token=REDACTED&limit=5")
        #expect(stored.request.values["header:Authorization"] == "Bearer ${TOKEN}")
        #expect(stored.request.body?.hasPrefix(#"{"user": "demo", "login": {"password": "REDACTED"}"#) == true)
        #expect(stored.withheld == ["password", "X-API-Key", "token", "q", "c", "next_url", "credentials", "s"])
    }

    @Test func aBodyThatCannotBeSearchedIsWithheld() throws {
        let stored = try StoredCall(CallSpec(.post, server, body: "<password>hunter2</password>"), in: session())
        #expect(stored.request.body == "REDACTED" && stored.withheld == ["its body"])
    }

    @Test func aDeclaredPasswordIsFoundAtAnyDepth() throws {
        let session = try session(
            """
            paths: {/a: {post: {requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/N'}}}}}}}
            components:
              schemas:
                N:
                  required: [absent]
                  properties:
                    absent: {}
                    below: {items: {oneOf: [{type: integer}, $ref: '#/components/schemas/N']}}
                    magic: {type: string, format: password}
                    vault: {additionalProperties: {type: string, format: password}}
            """)
        let body = #"{"below": [1, {"below": [{"magic": "xyzzy", "note": "hi", "vault": {"door": "xyzzy"}}]}]}"#
        let stored = try StoredCall(session.spec(body: body), in: session)
        #expect(
            stored.request.body == body.replacing("xyzzy", with: "REDACTED") && stored.withheld == ["magic", "door"])
    }

    @Test func aStoredRequestFindsItsOwnServerOrIsUncertain() throws {
        func collection(_ ports: Int...) throws -> Session {
            let items = ports.map {
                #"{"name": "Clear", "request": {"method": "DELETE", "url": "http://127.0.0.1:\#($0)/cache"}}"#
            }
            var session = try session()
            let text = #"{"info": {"name": "Caches"}, "item": [\#(items.joined(separator: ","))]}"#
            session.open(APIDescription(try Catalog(Data(text.utf8))))
            return session
        }
        func outcome(_ request: StoredRequest, in session: Session) throws -> String {
            switch session.target(of: request) {
            case .found(let target): try session.prepare(CallSpec(request, target: target)).displayURL
            case .uncertain(let endpoints): "one of \(endpoints.count)"
            case .missing: "missing"
            }
        }
        let staging = try collection(10, 9)
        let stored = try StoredCall(staging.spec(), in: staging).request
        #expect(try outcome(stored, in: staging) == "http://127.0.0.1:10/cache")
        #expect(try outcome(stored, in: collection(9, 10)) == "http://127.0.0.1:10/cache")
        #expect(try outcome(stored, in: collection(9)) == "one of 1")
        let old = StoredRequest(api: "Caches", method: "DELETE", target: "/cache")
        #expect(
            try outcome(old, in: staging) == "one of 2" && outcome(old, in: collection(9)) == "http://127.0.0.1:9/cache"
        )
    }

    @Test func aDescriptionsTextThatVersion1StoredDoesNotReadTheEnvironment() async throws {
        let session = try session(
            "paths: {/a: {post: {requestBody: {content: {application/json: {example: {a: '${HOME}'}}}}}}}",
            environment: ["HOME": "private", "MINE": "m"])
        let old = StoredRequest(api: "Shop", method: "POST", target: "/a", body: #"{"a": "${HOME}", "b": "${MINE}"}"#)
        let spec = try CallSpec(old, target: session.spec().target)
        #expect(try await session.sent(spec).bodyText == #"{"a": "${HOME}", "b": "m"}"#)
    }
}
