/// A parameter or a property. The same declaration describes it in `/openapi.json` and checks what is sent for it.
struct Field: Sendable {
    indirect enum Kind: Sendable {
        case text(format: String? = nil)
        case choice([String])
        case integer(ClosedRange<Int>? = nil)
        case number(ClosedRange<Double>? = nil)
        case boolean
        case list(Kind)
        case model(Model)
        case anything
    }

    let name: String
    let kind: Kind
    var about: String?
    var isRequired: Bool = false
    var isNullable: Bool = false
    var fallback: Value?
    var example: Value?

    init(
        _ name: String, _ kind: Kind, _ about: String? = nil, required: Bool = false, nullable: Bool = false,
        default fallback: Value? = nil, example: Value? = nil
    ) {
        (self.name, self.kind, self.about) = (name, kind, about)
        (isRequired, isNullable, self.fallback, self.example) = (required, nullable, fallback, example)
    }

    /// What is wrong with `value`, by field; nested fields are named with dots.
    func problems(with value: Value?) -> [Request.Pair] {
        guard let value, !(value.isNull && isNullable) else { return isRequired ? [(name, "This is required.")] : [] }
        if case .model(let model) = kind, value.members != nil {
            return model.problems(with: value).map { ("\(name).\($0.name)", $0.value) }
        }
        return kind.problem(with: value).map { [(name, $0)] } ?? []
    }
}

extension Field.Kind {
    /// The value that `text` stands for in a query, a path or a form.
    func value(of text: String) -> Value {
        switch self {
        case .integer: Int(text).map(Value.int) ?? .string(text)
        case .number: Double(text).map(Value.double) ?? .string(text)
        case .boolean: Bool(text).map(Value.bool) ?? .string(text)
        case .list(let element): .array([element.value(of: text)])
        default: .string(text)
        }
    }

    fileprivate func problem(with value: Value) -> String? {
        switch (self, value) {
        case (.text(let format), .string(let text)):
            text.utf8.count > 2000 && format != "binary" ? "This is longer than 2,000 bytes." : nil
        case (.text, _): "This must be text."
        case (.choice(let choices), _):
            choices.contains(value.string ?? "") ? nil : "This must be one of \(choices.joined(separator: ", "))."
        case (.integer(let range?), .int(let number)) where !range.contains(number):
            "This must be from \(range.lowerBound) to \(range.upperBound)."
        case (.integer, _): value.int == nil ? "This must be a whole number." : nil
        case (.number(let range?), _) where value.double.map(range.contains) == false:
            "This must be from \(Int(range.lowerBound)) to \(Int(range.upperBound))."
        case (.number, _): value.double == nil ? "This must be a number." : nil
        case (.boolean, .bool), (.anything, _): nil
        case (.boolean, _): "This must be true or false."
        case (.list(let element), .array(let values)):
            values.count > 50 ? "This has more than 50 entries." : values.lazy.compactMap(element.problem).first
        case (.list, _): "This must be a list."
        case (.model, _): "This must be an object."
        }
    }
}

/// A named object type.
struct Model: Sendable {
    let name: String
    let fields: [Field]

    init(_ name: String, _ fields: [Field]) { (self.name, self.fields) = (name, fields) }

    /// A type in which every field is always present, as in replies.
    init(_ name: String, always fields: [Field]) {
        self.name = name
        self.fields = fields.map { field in
            var field = field
            field.isRequired = true
            return field
        }
    }

    func problems(with value: Value) -> [Request.Pair] {
        let unknown = (value.members ?? []).filter { member in !fields.contains { $0.name == member.name } }
        return fields.flatMap { $0.problems(with: value[$0.name]) }
            + unknown.prefix(10).map { ($0.name, "There is no such field.") }
    }
}
