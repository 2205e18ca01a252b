import ExplorerCatalog
import ExplorerStorage
import Libretto
import LibrettoPlumbing

/// A call as the user wrote it, in a form, on the command line or in a stored file. Nothing has been checked yet.
///
/// Every text is a `Template`. Text that must be sent as it is goes through `Template.literal` first.
public struct CallSpec: Sendable {
    /// What is called.
    public enum Target: Sendable {
        case operation(Endpoint)
        /// The address is whole, though it may lack its scheme.
        case address(HTTPMethod, String)
    }

    /// What is sent.
    public enum Body: Sendable {
        /// Typed text. With no stated type it is JSON if it looks so, and then has to be valid, or else plain text.
        case text(String)
        /// The file at a path.
        case file(String)
        /// Bytes that go as they are, with the type to state to a plain URL if no header does.
        case bytes(RequestBody, contentType: String?)
    }

    /// What is called.
    public var target: Target
    /// The parameters, body fields and secrets that were given, in order.
    public var values: [(key: FieldKey, text: String)] = []
    /// The whole body.
    public var body: Body?
    /// The parts of a multipart body for a plain URL, which are sent as they are.
    public var parts: [MultipartField] = []
    /// Whether what a Postman request has saved fills the gaps. A form starts from those values, and turns this off.
    public var usesPresets: Bool = true
    /// Whether to send values that the description would refuse.
    public var isForced: Bool = false

    /// A call with no values.
    public init(_ target: Target) { self.target = target }

    /// A call of exactly this address.
    public init(_ method: HTTPMethod, literal address: String) { target = .address(method, Template.literal(address)) }

    /// The `Content-Type` among its values, which chooses between an operation's bodies.
    public var contentType: String? {
        values.last { $0.key.placeName == "header" && $0.key.name.equalsIgnoringASCIICase("Content-Type") }?.text
    }

    /// The operation, unless the target is an address.
    public var endpoint: Endpoint? {
        guard case .operation(let endpoint) = target else { return nil }
        return endpoint
    }
}

/// Names one part of a call: a value to give, or the place of a problem.
public enum FieldKey: Hashable, Sendable {
    case method, url, body, file
    /// A parameter or a body field. One that the description does not declare is added as a header or a query item.
    case parameter(Endpoint.Place, String)
    /// The secret of the authentication scheme of that name.
    case credential(String)
    /// The NAME of `NAME=VALUE`, which the description has to have.
    case argument(String)

    /// What it is called.
    public var name: String {
        switch self {
        case .method: "method"
        case .url: "URL"
        case .body: "body"
        case .file: "file"
        case .parameter(_, let name), .credential(let name), .argument(let name): name
        }
    }

    /// Where it goes, as a form shows it and as stored requests spell it before the name.
    public var placeName: String {
        switch self {
        case .method, .url, .body, .argument: ""
        case .file: "upload"
        case .parameter(let place, _): place.rawValue
        case .credential: "auth"
        }
    }

    /// Such as `query:limit`.
    var storedName: String { "\(placeName):\(name)" }

    init?(storedName: String) {
        guard case (let place, let name?) = storedName.cut(at: ":") else { return nil }
        let keys = [.file, .credential(name), Endpoint.Place(rawValue: place).map { FieldKey.parameter($0, name) }]
        guard let key = keys.compactMap({ $0 }).first(where: { $0.placeName == place }) else { return nil }
        self = key
    }
}

/// Everything that keeps a call from being sent.
public struct CallProblems: Error, CustomStringConvertible {
    /// One fault.
    public struct Problem: Sendable {
        /// The part at fault, if it is one part.
        public let key: FieldKey?
        /// A sentence that never quotes a value.
        public let message: String
    }

    /// The faults. There is at least one.
    public let problems: [Problem]

    /// Each message on a line.
    public var description: String { problems.map(\.message).joined(separator: "\n") }
}

extension CallProblems {
    init(_ message: String, at key: FieldKey?) { problems = [Problem(key: key, message: message)] }
}

extension Field {
    /// How a `CallSpec` names it.
    public var fieldKey: FieldKey { .parameter(parameter.place, parameter.name) }
}
