import ExplorerCatalog
import Libretto

/// The types of one exported file.
struct Models {
    /// A stored property of a record or of a route.
    struct Property {
        let key: String
        let name: String
        var shape: Shape
        var docs: String = ""
        /// What the example passes for it.
        var sample: JSON?
        /// Gives a sample when one is needed, which for most properties is never.
        var schema: Schema?
        /// The Swift for its default value.
        var initial: String?
        var isReadOnly: Bool = false
        /// Whether `nil` has to be sent as `null`, since the key is required.
        var sendsNull: Bool = false
    }

    /// An object with known keys.
    struct Record {
        let name: String
        var docs: String = ""
        var properties: [Property] = []
        var isSent: Bool = false
        var isClass: Bool = false
    }

    /// A string with known values. It is not an enum, which would fail on the day that the server adds one.
    struct Choice {
        let name: String
        let values: [(name: String, text: String)]
    }

    var scope: Scope = .types
    var records: [Record] = []
    var choices: [Choice] = []
    /// The records made for schemas, by `Schema.id`.
    var known: [String: Int] = [:]
    /// What to call the lists under these keys of a reply, in the plural.
    var itemNames: [String: String] = [:]
    private var choicesByValues: [[String]: Int] = [:]

    mutating func addRecord(named wish: String, docs: String = "") -> Int {
        records.append(Record(name: claim(wish), docs: docs))
        return records.count - 1
    }

    /// The same values for the same `subject` make one type, so that what one call returns can be passed to the next.
    mutating func choice(named wish: String, subject: String, values: [String]) -> Shape {
        if let index = choicesByValues[[subject] + values] { return .choice(index) }
        // `.none` and `.some` would be taken for those of `Optional`.
        var members = Scope.members(besides: ["none", "some"])
        choices.append(Choice(name: claim(wish), values: values.map { (members.claim($0.memberName), $0) }))
        choicesByValues[[subject] + values] = choices.count - 1
        return .choice(choices.count - 1)
    }

    /// A nested type is named after its whole path, of which the end says the most.
    private mutating func claim(_ wish: String) -> String {
        let name = wish.typeName
        return scope.claim(
            name.count > 64 ? String(name.suffix(56)).words.dropFirst().joined(separator: " ").typeName : name,
            suffix: "Model")
    }

    func spelling(of shape: Shape) -> String {
        switch shape {
        case .string: "String"
        case .int: "Int"
        case .unsigned: "UInt64"
        case .double: "Double"
        case .decimal: "Decimal"
        case .bool: "Bool"
        case .date: "Date"
        case .json: "JSON"
        case .data: "Data"
        case .file: "URL"
        case .array(let element): "[\(spelling(of: element))]"
        case .dictionary(let value): "[String: \(spelling(of: value))]"
        case .optional(let inner): spelling(of: inner) + "?"
        case .record(let index): records[index].name
        case .choice(let index): choices[index].name
        }
    }
}
