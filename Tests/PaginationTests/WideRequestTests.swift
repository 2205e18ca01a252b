import Libretto
import Testing

@Suite struct WideRequestTests {
    @Test func aPagingParameterIsFoundAfterManyOthers() async throws {
        let filters = (0..<300).map { "q\($0)=a" }.joined(separator: "&")
        let walk = try await Walk(list("/things?\(filters)&skip=10")) { ok($0.offset("skip").items) }
        #expect(walk.ids == Array(11...23), walk.report)
    }
}
