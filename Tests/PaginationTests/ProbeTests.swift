import Libretto
import LibrettoTesting
import Synchronization
import Testing

/// Servers that page without a sign, and the bounds on looking for them.
@Suite(.serialized) struct ProbeTests {
    @Test(arguments: [10, 50, 64, 100], ["offset", "page from 0", "page from 1"])
    func aSilentServerIsFoundOut(size: Int, style: String) async throws {
        let walk = try await Walk(list(size == 64 ? "/things?limit=1000" : "/things")) { asked in
            let first = style.hasSuffix("0") ? 0 : 1
            let page = (asked["page"].flatMap { Int($0) } ?? first) - first
            let start = style == "offset" ? asked.offset("offset").start : page * size
            return ok(rows((1...230).dropFirst(start).prefix(size)))
        }
        #expect(walk.ids == Array(1...230) && walk.ending?.kind == .emptyPage)
    }

    @Test(arguments: ["skip", "$skip", "firstResult", "pageNo", "_page", "since", "marker", "afterId"], [true, false])
    func aRareNameIsFoundByHalvingTheNames(name: String, hasTotal: Bool) async throws {
        let walk = try await Walk {
            let s = name.contains("page") ? $0.page(name) : $0.offset(name)
            return ok(s.items, hasTotal ? ["X-Total-Count": "23"] : [:])
        }
        #expect(walk.ids == Array(1...23) && walk.isProven && walk.requests.count <= 18)
    }

    @Test func aServerThatTakesOnlyALimitIsAskedForMore() async throws {
        let walk = try await Walk { ok(rows((1...230).prefix($0["limit"].flatMap { Int($0) } ?? 10))) }
        #expect(walk.ids == Array(1...230) && walk.isAssumed)
    }

    @Test func aPageThatIsOneShortOfItsLimitIsProbed() async throws {
        let walk = try await Walk(list("/things?limit=50")) {
            ok(rows((1...230).dropFirst($0.page("page").start * 5).prefix(50).filter { $0 != 7 }))
        }
        #expect(walk.ids == (1...230).filter { $0 != 7 })
    }

    @Test(arguments: [200, 400, 404, 500], ["/things", "/things?limit=50", "/things?limit=1000"])
    func aProbeThatFindsNothingTakesFourRequestsAndIsNoError(status: Int, target: String) async throws {
        let walk = try await Walk(list(target)) {
            ok(rows(1...50), status: $0.request.url.absoluteString.hasSuffix(target) ? 200 : status)
        }
        #expect(walk.ids.count == 50 && walk.isAssumed && walk.requests.count == 5)
    }

    @Test func aGuessedNameThatIsAFilterRepeatsNoItem() async throws {
        let walk = try await Walk { ok(rows($0["current"] == nil ? Array(1...10) : [3, 5])) }
        #expect(walk.ids == Array(1...10) && walk.isAssumed)
    }

    @Test(arguments: ["offset", "page"]) func aListOfExactlyOnePageTakesNoMoreThanTheProbe(name: String) async throws {
        let walk = try await Walk(list("/things?limit=10"), total: 10) {
            ok((name == "page" ? $0.page(name) : $0.offset(name)).items)
        }
        #expect(walk.ids.count == 10 && walk.isAssumed && walk.requests.count == 5)
    }

    @Test func aRateLimitEndsTheProbe() async throws {
        let walk = try await Walk { ok(rows(1...50), status: $0.request.url.query == nil ? 200 : 429) }
        #expect(walk.isAssumed && walk.requests.count == 2)
    }

    @Test func theTagsOfOneThingAreNotProbed() throws {
        let client = NetworkClient(transport: MockTransport { _ in ok("") })
        let response = ok(#"{"username":"demo","plan":"observer","scopes":["read","write"]}"#)
        let page = try client.page(PaginationRequest<JSON>(route: list().route), from: response)
        #expect(page.next == nil && page.ending?.kind == .noEvidence)
    }

    @Test func anOddCountIsNotProbed() async throws {
        let walk = try await Walk { _ in ok(rows(1...37)) }
        #expect(walk.isAssumed && walk.requests.count == 1)
    }

    @Test func aRandomListIsNotTakenForPages() async throws {
        let calls = Atomic(0)
        let walk = try await Walk { _ in
            ok(Slice(start: 10 * calls.add(1, ordering: .relaxed).oldValue, total: 9999).items)
        }
        #expect(walk.ids == Array(1...10) && walk.isAssumed && walk.requests.count == 3)
    }

    @Test(arguments: [true, false]) func aProbedServerMayRepeatOrRefuseThePagePastItsEnd(refuses: Bool) async throws {
        let walk = try await Walk {
            let s = $0.page("page")
            return refuses && s.ids.isEmpty ? ok("{}", status: 400) : ok($0.slice(from: min(s.start, 20)).items)
        }
        #expect(walk.ids == Array(1...23) && walk.isAssumed)
    }

    @Test(arguments: [(#"{"count":5}"#, 201), (#"{"count":5}"#, 200), (#"{"limit":5,"offset":0}"#, 201)])
    func aPostIsNotRepeatedOnSuspicion(body: String, status: Int) async throws {
        let calls = Atomic(0)
        let walk = try await Walk(post(body)) { _ in
            let made = 5 * calls.add(1, ordering: .relaxed).oldValue
            return ok(rows(made + 1...made + 5), status: status)
        }
        #expect(walk.requests.count == 1 && walk.isAssumed)
    }

    @Test func aPostThatPromisesMoreIsGuessedAtFourTimes() async throws {
        let walk = try await Walk(post("{}")) { _ in ok(#"{"kvs":\#(rows(1...10)),"more":true}"#) }
        #expect(walk.requests.count == 5 && walk.problem == .unknownStyle)
    }
}
