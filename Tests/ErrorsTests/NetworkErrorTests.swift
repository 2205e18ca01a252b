import Foundation
import LibrettoCore
import LibrettoErrors
import LibrettoPlumbing
import Testing

struct NetworkErrorTests {
    @Test(arguments: [
        (400, NetworkError.Kind.badRequest), (401, .unauthorized), (403, .forbidden), (404, .notFound),
        (405, .methodNotAllowed), (408, .requestTimeout), (409, .conflict), (410, .gone), (413, .contentTooLarge),
        (422, .unprocessableContent), (429, .tooManyRequests), (418, .clientError), (500, .internalServerError),
        (502, .badGateway), (503, .serviceUnavailable), (504, .gatewayTimeout), (599, .serverError),
        (304, .unexpectedStatus),
    ])
    func aStatusHasItsKind(status: Int, kind: NetworkError.Kind) {
        let error = NetworkResponse(status: status).error
        #expect(error?.kind == kind && error?.statusCode == status)
    }

    @Test func aDeveloperSeesTheCallTheStatusAndTheCause() throws {
        var response = NetworkResponse(status: 404)
        response.request = NetworkRequest(method: .put, url: URL(string: "https://api.test/a?page=2&token=abc")!)
        let error = try #require(response.error)
        let expected = "NetworkError(notFound) PUT https://api.test/a?page=2&token=REDACTED -> 404: "
        #expect(error.debugDescription == expected + "The server answered with status 404.")
        #expect("\(error)" == error.debugDescription)
        #expect(error.request?[query: "token"] == "abc")
    }

    @Test func aCauseGetsTheKindThatItStandsFor() {
        struct Own: Error {}
        func kind(_ error: any Error) -> NetworkError.Kind? { (NetworkError.wrapping(error) as? NetworkError)?.kind }
        #expect(kind(InvalidRequest("x")) == .encoding)
        #expect(kind(FileError("read", "a", reason: "x")) == .file)
        #expect(kind(NetworkError(.tls)) == .tls)
        #expect(kind(Own()) == .other)
        #expect(NetworkError.wrapping(CancellationError()) is CancellationError)
    }

    @Test func aLimitIsNamedInItsError() {
        #expect(NetworkError.tooLarge(limit: 256 << 20).reason.contains("256 MB"))
        #expect(NetworkError.tooLarge(limit: 1500).reason.contains("1500 bytes"))
        let context = RequestContext(limits: CallLimits(timeout: .milliseconds(500)))
        #expect(NetworkError.pastDeadline(context).reason.contains("0.5 s"))
    }
}
