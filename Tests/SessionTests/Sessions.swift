import ExplorerCatalog
import ExplorerSession
import ExplorerStorage
import Foundation
import Libretto
import LibrettoTesting
import TestSupport
import Testing

/// Only ever given to a mock.
let server = "http://127.0.0.1:9/v1"

/// A session whose requests go to `transport`, on a description with these paths and components in YAML.
func session(
    _ yaml: String? = nil, environment: [String: String] = [:], profile: Profile? = nil,
    transport: MockTransport = MockTransport(status: 204), configure: (inout SessionSettings) -> Void = { _ in }
) throws -> Session {
    var settings = SessionSettings(environment: environment)
    settings.retries = 0
    configure(&settings)
    let home = try ScratchFolder()
    defer { withExtendedLifetime(home) {} }
    if let profile {
        settings.environment["HOME"] = home.url.path
        settings.profileName = profile.name
        try Storage(environment: settings.environment).save(profile)
    }
    var session = try Session(settings, transport: transport)
    guard let yaml else { return session }
    let text = "openapi: 3.1.0\ninfo: {title: Shop}\nservers: [url: '\(server)']\n\(yaml)"
    session.open(APIDescription(try Catalog(Data(text.utf8))))
    return session
}

extension Session {
    /// A call of the first operation.
    func spec(_ values: KeyValuePairs<FieldKey, String> = [:], body: String? = nil) throws -> CallSpec {
        var spec = CallSpec(.operation(try #require(description?.catalog.endpoints.first)))
        spec.values = values.map { ($0, $1) }
        spec.body = body.map(CallSpec.Body.text)
        return spec
    }

    /// The request as the transport got it.
    func sent(_ spec: CallSpec) async throws -> NetworkRequest {
        for try await case .head(let response) in events(of: try prepare(spec), as: .whole) {
            return try #require(response.request)
        }
        throw CancellationError()
    }
}

extension CallSpec {
    init(_ method: HTTPMethod, _ address: String, _ values: KeyValuePairs<FieldKey, String> = [:], body: String? = nil)
    {
        self.init(.address(method, address))
        self.values = values.map { ($0, $1) }
        self.body = body.map(Body.text)
    }
}

extension NetworkRequest {
    var target: String { url.absoluteString.replacing(server, with: "") }
    var bodyText: String? { body?.data.map { String(decoding: $0, as: UTF8.self) } }
    var headerLines: [String] { headers.map { "\($0.name): \($0.value)" } }
}
