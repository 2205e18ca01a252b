/// A type where it is used, such as `[Part!]!`.
public indirect enum GraphQLTypeReference: Hashable, Sendable, CustomStringConvertible {
    case named(String)
    case list(GraphQLTypeReference)
    case required(GraphQLTypeReference)

    /// The type inside all of its lists.
    public var name: String {
        switch self {
        case .named(let name): name
        case .list(let inner), .required(let inner): inner.name
        }
    }

    /// The same, but it may be `null`.
    public var nullable: GraphQLTypeReference { if case .required(let inner) = self { inner } else { self } }
    /// The type of its elements, if it is a list.
    public var element: GraphQLTypeReference? { if case .list(let inner) = nullable { inner } else { nil } }

    var isRequired: Bool { if case .required = self { true } else { false } }
    var isList: Bool { element != nil }

    /// As GraphQL spells it.
    public var description: String { spelled(with: name) }

    func spelled(with name: String) -> String {
        switch self {
        case .named: name
        case .list(let inner): "[\(inner.spelled(with: name))]"
        case .required(let inner): inner.spelled(with: name) + "!"
        }
    }
}

/// An argument, a member of an input object, or a variable.
public struct GraphQLInput: Sendable {
    /// Without a dollar sign.
    public let name: String
    /// What it may be.
    public let type: GraphQLTypeReference
    var documentation: GraphQLString = .absent
    var defaultValue: GraphQLValue?
    var isDeprecated: Bool = false

    /// Whether it has to be given.
    public var isRequired: Bool { type.isRequired && defaultValue == nil }
}

/// A field of an object or of an interface.
struct GraphQLField: Sendable {
    /// Every object has it, and no schema lists it.
    static let typeName: GraphQLField = GraphQLField(name: "__typename", type: .required(.named("String")))

    let name: String
    let type: GraphQLTypeReference
    var arguments: [GraphQLInput] = []
    var documentation: GraphQLString = .absent
    /// Set if it is deprecated. It may be empty.
    var deprecationReason: String?

    var isDeprecated: Bool { deprecationReason != nil }
    var needsArgument: Bool { arguments.contains(where: \.isRequired) }
}

/// A type as a schema defines it.
struct GraphQLType: Sendable {
    /// The raw value is its keyword in a schema.
    enum Kind: String {
        case scalar, interface, union, input
        case object = "type"
        case enumeration = "enum"
    }

    let name: String
    let kind: Kind
    var documentation: GraphQLString = .absent
    var inputs: [GraphQLInput] = []
    /// The values of an enum.
    var values: [String] = []
    var interfaces: [String] = []
    /// The objects that a union or an interface may be.
    private(set) var members: [String] = []
    private(set) var fields: [GraphQLField] = []
    private var positions: [String: Int] = [:]
    private var memberSet: Set<String> = []

    init(name: String, kind: Kind) {
        self.name = name
        self.kind = kind
    }

    var isAbstract: Bool { kind == .union || kind == .interface }
    /// Whether a query has to say which of its fields it wants.
    var isComposite: Bool { isAbstract || kind == .object }

    subscript(field: String) -> GraphQLField? { positions[field].map { fields[$0] } }

    func has(member name: String) -> Bool { memberSet.contains(name) }

    mutating func add(members names: [String]) { members += names.filter { memberSet.insert($0).inserted } }

    /// Published schemas do define a field twice, so the first one stands.
    mutating func add(_ field: GraphQLField) {
        guard positions[field.name] == nil else { return }
        positions[field.name] = fields.count
        fields.append(field)
    }
}
