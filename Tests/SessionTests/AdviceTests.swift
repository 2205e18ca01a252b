import ExplorerCatalog
import ExplorerSession
import Libretto
import LibrettoTesting
import TestSupport
import Testing

@Suite struct AdviceTests {
    @Test(
        arguments: [
            (429, ["Retry-After": "600"], "The server asks you to try again in 10 minutes."),
            (503, ["Retry-After": "90"], "The server asks you to try again in 90 seconds."),
            (405, ["Allow": "GET, PUT"], "That address takes GET, PUT."), (405, [:], "Check the method and the path."),
        ] as [(Int, HTTPHeaders, String)])
    func theAdviceIsWhatTheHeadersSay(status: Int, headers: HTTPHeaders, advice: String) throws {
        let error = try #require(NetworkResponse(status: status, headers: headers, body: Data()).error)
        #expect(Diagnosis(error).advice(for: .commandLine) == [advice])
    }
}
