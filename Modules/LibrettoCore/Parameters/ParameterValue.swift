/// A value as a style reads it, one level at a time. `JSON` is one, and so keeps its order and its numbers' text.
package protocol ParameterValue: Sendable {
    var parameterContent: ParameterContent { get }
    var parameterJSON: String { get }
}

/// The top level of a `ParameterValue`.
package enum ParameterContent: Sendable {
    /// A string, a number or a boolean. `null` is the empty text.
    case scalar(String)
    case list([any ParameterValue])
    case object([(key: String, value: any ParameterValue)])

    var isEmptyCollection: Bool {
        switch self {
        case .scalar: false
        case .list(let elements): elements.isEmpty
        case .object(let members): members.isEmpty
        }
    }
}

/// A Swift value, which is read whole at once so that spelling it cannot fail.
struct EncodedParameter: ParameterValue {
    let parameterContent: ParameterContent
    let parameterJSON: String

    /// Scalars are written as in any query, and JSON as in any body.
    static func value(of node: ParameterNode, name: String = "") throws -> any ParameterValue {
        switch node {
        case .encodable(let value as any ParameterValue), .unsupported(let value as any ParameterValue): return value
        default: break
        }
        let content: ParameterContent =
            switch try node.expanded() {
            case .null, .unsupported: .scalar("")
            case .encodable(let scalar): .scalar(try QueryStyle().text(of: scalar, name: name))
            case .array(let nodes): .list(try nodes.map { try value(of: $0, name: name) })
            case .object(let members): .object(try members.map { ($0.name, try value(of: $0.node, name: $0.name)) })
            }
        let json = String(decoding: try FastJSONEncoder().encode(node), as: UTF8.self)
        return EncodedParameter(parameterContent: content, parameterJSON: json)
    }
}
