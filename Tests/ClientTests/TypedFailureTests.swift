import Foundation
import LibrettoClient
import LibrettoPipeline
import LibrettoTesting
import Testing

private struct Problem: Decodable, Equatable, Error { let errorCode: Int }
private struct SignedOut: Error, Equatable {}

private struct Pay: PostRoute, ErrorBodyRoute {
    typealias Output = User
    typealias ErrorBody = Problem
    let path = "pay", keyPath = "data"
    let parser = FastJSONParser(keyDecodingStrategy: .convertFromSnakeCase)
}

struct TypedFailureTests {
    private let problem = #"{"error_code": 7}"#

    @Test func theErrorBodyIsDecodedWithTheCallsParserFromItsRoot() async throws {
        var client = NetworkClient.answering(problem, status: 402)
        #expect(Pay.errorBody(in: try await failure { try await client.send(Pay()) }) == Problem(errorCode: 7))
        #expect(Pay().errorBody(in: try await failure { try await client.stream(Pay()) }) == Problem(errorCode: 7))

        client = .answering(problem)
        #expect(Pay.errorBody(in: try await failure { try await client.send(Pay()) }) == nil)
        client.interceptors = [StatusValidator { _ in SignedOut() }]
        #expect(Pay.errorBody(in: try await failure { try await client.send(Pay()) }) == Problem(errorCode: 7))
    }

    @Test func anotherBodyOrNoReplyGivesNil() async throws {
        let gateway = try await failure { try await NetworkClient.answering("<html>", status: 502).send(Pay()) }
        for error: any Error in [gateway, NetworkError(.offline), CancellationError()] {
            #expect(Pay.errorBody(in: error) == nil)
        }
    }

    @Test func anErrorOfOnesOwnIsOneCallAway() async throws {
        struct Processed: GetRoute {
            let path = "x"
            func process(response: Data) throws -> Int { throw SignedOut() }
        }
        var client = NetworkClient.answering("")
        let processed: any Error = try await failure { try await client.send(Processed()) }
        #expect(processed.networkCause(as: SignedOut.self) == SignedOut())
        #expect(processed.networkCause(as: Problem.self) == nil)

        client.interceptors = [StatusValidator { _ in NetworkError(.other, cause: SignedOut()) }]
        #expect(try await failure { try await client.send(Pay()) }.networkCause(as: SignedOut.self) != nil)
    }
}
