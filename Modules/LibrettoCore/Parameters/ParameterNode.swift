/// Parameters as a tree. An `Encodable` stays whole until something needs to look inside it.
package indirect enum ParameterNode {
    case null
    case encodable(any Encodable)
    case array([ParameterNode])
    case object([Member])
    /// Kept until encoding, where it is thrown: subscripts cannot throw, and nothing may be dropped.
    case invalid(any Error)

    package struct Member {
        package let name: String
        let node: ParameterNode
        /// `JSONEncoder` applies its key strategy to property names and spares dictionary keys.
        let isDictionaryKey: Bool
    }

    init(_ value: Any) {
        guard let value = unwrapped(value) else {
            self = .null
            return
        }
        switch value {
        case let dictionary as [String: Any] where !(value is any Encodable) || Self.isDictionary(value):
            let members = dictionary.map { Member(name: $0.key, node: Self($0.value), isDictionaryKey: true) }
            self = .object(members.sorted { $0.name < $1.name })
        case let pairs as any OrderedPairs:
            self = .object(pairs.pairs.map { Member(name: $0.0, node: Self($0.1), isDictionaryKey: true) })
        case let encodable as any Encodable: self = .encodable(encodable)
        case let array as [Any]: self = .array(array.map(Self.init))
        case let text as Substring: self = .encodable(String(text))
        case let raw as any RawRepresentable: self = Self(raw.rawValue)
        case _ where "\(type(of: value))" == "NSNull": self = .null
        default:
            self = .invalid(
                InvalidRequest("A parameter of type \(type(of: value)) cannot be encoded: it is not Encodable."))
        }
    }

    private static func isDictionary(_ value: Any) -> Bool { value is any Collection }

    /// The node with its top level opened up. A scalar stays `.encodable`.
    func expanded() throws -> ParameterNode {
        switch self {
        case .invalid(let error): throw error
        case .encodable(let value) where !Self.isScalar(value): return try ParameterTreeEncoder.tree(of: value)
        default: return self
        }
    }

    static func isScalar(_ value: any Encodable) -> Bool {
        switch value {
        case is String, is Bool, is any BinaryInteger, is any BinaryFloatingPoint, is Date, is Data, is URL, is Decimal:
            true
        default: false
        }
    }

    var value: Any {
        switch self {
        case .null, .invalid: Any?.none as Any
        case .encodable(let value): value
        case .array(let nodes): nodes.map(\.value)
        case .object(let members): Dictionary(members.map { ($0.name, $0.node.value) }) { first, _ in first }
        }
    }
}

extension ParameterNode: Encodable {
    package func encode(to encoder: any Encoder) throws {
        if case .object(let members) = self, !members.allSatisfy(\.isDictionaryKey) {
            var container = encoder.container(keyedBy: Key.self)
            for member in members { try container.encode(member.node, forKey: Key(stringValue: member.name)) }
            return
        }
        var container = encoder.singleValueContainer()
        switch self {
        case .null: try container.encodeNil()
        case .encodable(let value): try container.encode(value)
        case .array(let nodes): try container.encode(nodes)
        case .object(let members): try container.encode(Dictionary(members.map { ($0.name, $0.node) }) { $1 })
        case .invalid(let error): throw error
        }
    }

    private struct Key: CodingKey {
        let stringValue: String
        var intValue: Int? { nil }

        init(stringValue: String) { self.stringValue = stringValue }
        init?(intValue: Int) { nil }
    }
}

private protocol OrderedPairs {
    var pairs: [(String, Any)] { get }
}

extension KeyValuePairs: OrderedPairs where Key == String {
    fileprivate var pairs: [(String, Any)] { map { ($0.key, $0.value) } }
}

extension Array: OrderedPairs where Element == URLQueryItem {
    fileprivate var pairs: [(String, Any)] { map { ($0.name, $0.value ?? "") } }
}
