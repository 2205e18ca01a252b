import LibrettoAPISupport
import LibrettoTesting
import Testing

struct ReplyTests {
    struct Charge: PostRoute, ErrorBodyRoute, GeneratedRoute {
        typealias Output = Success
        typealias ErrorBody = Failure

        enum Success: GeneratedReply {
            case ok(Card)
            case accepted(Card)
            case okAsText(String)
            case unknown(status: Int, body: Data)

            init?(described response: NetworkResponse) throws {
                switch response.status {
                case 200 where response.hasMediaType("text/*"): self = .okAsText(try response.decode())
                case 200: self = .ok(try response.decode())
                case 202: self = .accepted(try response.decode())
                default: return nil
                }
            }
        }

        enum Failure: GeneratedFailure {
            case paymentRequired(Card)
            case unknown(status: Int, body: Data)

            init?(described response: NetworkResponse) throws {
                guard response.status == 402 else { return nil }
                self = .paymentRequired(try response.decode())
            }
        }

        var amount: Decimal?
        var path: RoutePath { "charges" }
        var parameters: [String: Any?] { ["amount": amount] }
    }

    let text = #"{"last_four":"1"}"#
    let card = Card(lastFour: "1")

    func send(_ status: Int, _ body: String, type: String = "application/json") async throws -> Charge.Success {
        let transport = MockTransport(status: status, headers: ["Content-Type": type], body: Data(body.utf8))
        return try await NetworkClient(baseURL: URL(string: "http://127.0.0.1:1"), transport: transport).send(Charge())
    }

    @Test func theStatusAndTheMediaTypeChoose() async throws {
        #expect(try await send(200, text) == .ok(card))
        #expect(try await send(202, text) == .accepted(card))
        #expect(try await send(202, text) != .ok(card))
        #expect(try await send(200, text, type: "Text/CSV; charset=utf-8") == .okAsText(text))
        #expect(try await send(203, text) == .unknown(status: 203, body: Data(text.utf8)))
        #expect(try await send(203, text) != .unknown(status: 203, body: Data()))
    }

    @Test func aSuccessThatDoesNotFitThrows() async {
        let error = await #expect(throws: NetworkError.self) { try await send(202, "{}") }
        #expect(error?.kind == .decoding && error?.response?.status == 202)
    }

    @Test func aFailureThatDoesNotFitIsKept() async throws {
        let declined = try await #require(throws: NetworkError.self) { try await send(402, text) }
        #expect(Charge.errorBody(in: declined) == .paymentRequired(card))
        let page = try await #require(throws: NetworkError.self) { try await send(402, "<p>", type: "text/html") }
        #expect(Charge.errorBody(in: page) == .unknown(status: 402, body: Data("<p>".utf8)))
    }

    @Test func routesAreComparedByTheirProperties() {
        #expect(Charge(amount: 1) == Charge(amount: 1) && Charge() == Charge())
        #expect(Charge(amount: 1) != Charge(amount: 2) && Charge(amount: 1) != Charge())
    }
}
