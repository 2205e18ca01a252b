/// A route's parameters on their way to an encoding, whatever type the route gave them.
public struct RouteParameters: Encodable {
    private var node: ParameterNode?
    private var original: Any?
    /// A subscript cannot throw, so its failure waits here for the encoding.
    private(set) var failedEdit: (any Error)?

    /// Wraps a dictionary, an array or an `Encodable` value. What cannot be encoded is reported by the encoding.
    public init(_ value: Any?) { original = value.flatMap { unwrapped($0) } }

    /// What the route declared, or the dictionary that it became when it was edited.
    public var value: Any? { node.map(\.value) ?? original }

    /// One top-level parameter. Setting `nil` removes it.
    public subscript(name: String) -> Any? {
        get { try? members().first { $0.name == name }?.node.value }
        set {
            let member = newValue.flatMap { unwrapped($0) }.map {
                ParameterNode.Member(name: name, node: ParameterNode($0), isDictionaryKey: true)
            }
            replaceMember(named: name, with: member)
        }
    }

    /// Sets each top-level parameter of `other`. Those that were properties are still renamed by a key style.
    package mutating func merge(_ other: RouteParameters) throws {
        for member in try other.members() {
            let isNull = unwrapped(member.node.value) == nil
            replaceMember(named: member.name, with: isNull ? nil : member)
        }
    }

    private mutating func replaceMember(named name: String, with member: ParameterNode.Member?) {
        do {
            var members = try members()
            let position = members.firstIndex { $0.name == name }
            members.removeAll { $0.name == name }
            if let member { members.insert(member, at: position ?? members.endIndex) }
            node = .object(members)
        } catch {
            failedEdit = error
        }
    }

    /// The names of the top-level parameters, in the order that they are encoded.
    public var names: [String] { ((try? members()) ?? []).map(\.name) }

    /// Encodes the value with its edits, so that an encoding of your own can hand it to any `Encoder`.
    public func encode(to encoder: any Encoder) throws {
        if let failedEdit { throw failedEdit }
        try root.encode(to: encoder)
    }

    var isSet: Bool { node != nil || original != nil }

    private var root: ParameterNode { node ?? original.map(ParameterNode.init) ?? .object([]) }

    package func members() throws -> [ParameterNode.Member] {
        if let failedEdit { throw failedEdit }
        guard case .object(let members) = try root.expanded() else {
            let name = original.map { "\(type(of: $0))" } ?? "This value"
            throw InvalidRequest("Parameters of type \(name) have no names. Use a dictionary or a struct.")
        }
        return members
    }
}
