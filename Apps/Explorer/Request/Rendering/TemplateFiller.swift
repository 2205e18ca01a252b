import LibrettoPlumbing

/// Fills the variables of one request, and escapes each value for its place.
public struct TemplateFiller {
    /// How many values one request may take.
    private static let maxUses: Int = 100_000
    private static let maxFaults: Int = 100

    /// The values of `{{name}}`.
    public let variables: TemplateVariables
    /// Whether a value may take the request to another path.
    public var isForced: Bool = false
    /// What could not be filled in.
    public private(set) var faults: [RenderFault] = []
    /// The variables that were asked for.
    public private(set) var used: Set<String> = []
    /// Each secret that was filled in.
    public private(set) var secrets: Set<Secret> = []
    /// The saved secrets whose `+` went into a query or a form as it stands.
    public private(set) var unescapedSecrets: Set<String> = []
    /// The values that went in unescaped though they are no saved text, since their place has no escapes.
    private var verbatimValues: [String] = []

    private let environment: [String: String]
    private var size: Int = 0
    private var uses: Int = 0
    private var hasGivenUp: Bool = false

    /// `environment` has the values of `${NAME}`.
    public init(variables: TemplateVariables = TemplateVariables(), environment: [String: String]) {
        self.variables = variables
        self.environment = environment
    }

    /// The text that goes to `place`. A variable with no value adds a fault, and stays as it is written.
    public mutating func fill(_ template: Template, in place: TemplatePlace = .verbatim) -> SpannedText {
        fill(template, in: place, within: [])
    }

    /// A whole body of the media type `type`. A part has no escapes, so a value that holds the boundary changes that.
    public mutating func fill(body: Template, type: inout SpannedText) -> SpannedText {
        let place = TemplatePlace(ofBody: body, mediaType: type.text)
        verbatimValues = []
        let filled = fill(body, in: place)
        guard place == .multipart, let delimiter = type.text.parameter(named: "boundary").map({ "--" + $0 }),
            verbatimValues.contains(where: { $0.containsBytes(of: delimiter) })
        else { return filled }
        if !body.literals.contains(where: { $0.containsBytes(of: delimiter) }) {
            add(.request("A value holds the body's boundary, and would add a part."))
        }
        let boundary = "libretto-" + UUID().uuidString
        type = SpannedText(type.text.cut(at: ";").head + "; boundary=" + boundary)
        return fill(body.mappingText { $0.replacingScalars(delimiter, with: "--" + boundary) }, in: place)
    }

    /// Gives the faults so far, and forgets them.
    public mutating func takeFaults() -> [RenderFault] { exchange(&faults, with: []) }

    mutating func add(_ fault: RenderFault) {
        if faults.count < Self.maxFaults, !faults.contains(fault) { faults.append(fault) }
    }

    private mutating func fill(_ template: Template, in outer: TemplatePlace, within: [String]) -> SpannedText {
        var result = SpannedText()
        for (index, (piece, place)) in outer.pieces(of: template).enumerated() where !hasGivenUp {
            let value: SpannedText? =
                switch piece {
                case .text(let text): SpannedText(place.written(text))
                case .spelled(let value): value
                case .environment(let name): value(ofEnvironment: name, in: place)
                case .variable(let name, _): value(of: name, in: place, within: within)
                }
            if let name = piece.name, let value, place == .path, !isForced,
                Self.leavesPath(value, after: result, before: template.pieces.dropFirst(index + 1).first)
            {
                add(.variable(name, predicate: "cannot be empty, '.' or '..'"))
            }
            result += value ?? SpannedText(place.written(piece.text))
        }
        return result
    }

    /// Whether a value in a path has a segment of dots, or leaves a whole segment empty.
    private static func leavesPath(_ value: SpannedText, after start: SpannedText, before next: Template.Piece?) -> Bool
    {
        guard value.isEmpty else {
            return value.text.cut(at: "?").head.pieces(between: "/").contains(where: [".", ".."].contains)
        }
        let following = next?.text.first
        guard start.data.last == UInt8(ascii: "/") else { return start.isEmpty && following == "/" }
        return following.map("/?".contains) ?? true
    }

    private mutating func value(ofEnvironment name: String, in place: TemplatePlace) -> SpannedText? {
        guard let text = environment[name], !text.isEmpty else {
            add(.environment(name))
            return nil
        }
        let secret = Secret(text, name: name, environmentVariable: name)
        secrets.insert(secret)
        if place == .verbatim { verbatimValues.append(text) }
        return (place == .queryItems ? .query : place).escaping(SpannedText(text, secret: secret))
    }

    private mutating func value(of name: String, in place: TemplatePlace, within: [String]) -> SpannedText? {
        guard !within.contains(name), within.count < TemplateVariables.maxDepth else {
            let depth = TemplateVariables.maxDepth
            return giveUp("The variable '\(name)' names itself, or lies more than \(depth) deep.")
        }
        used.insert(name)
        let fresh = { FreshValue.make(name).map { Template(literal: $0) } }
        guard let value = variables[name] ?? fresh().map({ .init($0, source: .typed(replacing: nil)) }) else {
            add(.variable(name, predicate: FreshValue.reasonForLack(of: name) ?? RenderFault.required))
            return nil
        }
        let inner = fill(value.template, in: value.source.isSentAsWritten ? place : .verbatim, within: within + [name])
        var escaped = Self.escaping(inner, from: value.source, in: place)
        if value.source == .script, place != .path, !value.template.hasVariables {
            escaped = SpannedText(place.keepingWhole(escaped.text))
        } else if value.source.isSaved, variables.isSecret(name), !value.template.hasVariables {
            escaped = SpannedText(place.keepingWhole(escaped.text))
            if [.query, .formText].contains(place), escaped.text.containsBytes(of: "+") {
                unescapedSecrets.insert(name)
            }
        }
        let spelled = hidingIfSecret(escaped, of: value, named: name)
        if place == .verbatim, !value.source.isSaved { verbatimValues.append(spelled.text) }
        size += spelled.data.count
        uses += 1
        guard size <= TemplateVariables.maxSize, uses <= Self.maxUses else {
            return giveUp("The request's variables pass the limit of 16 MB, or of 100,000 uses.")
        }
        return spelled
    }

    private static func escaping(_ value: SpannedText, from source: TemplateVariables.Source, in place: TemplatePlace)
        -> SpannedText
    {
        switch source {
        case .file, .environment, .script:
            return place == .formText ? value.escaped(by: PercentEncoding.form.escape) : value
        case .process: return SpannedText(place.escaping(keepingEscapesOf: value.text))
        case .reply(let kind, let url): return SpannedText(place.escaping(value.text, of: kind, from: url))
        case .typed(let saved):
            guard place == .path, let saved else { return place.escaping(value) }
            let segments = saved.containsBytes(of: "/") ? value.pieces(between: "/") : [value]
            let hasEscapes = saved.unescaped != saved
            return segments.map { place.escaping(hasEscapes ? $0.escaped(by: \.unescaped) : $0) }.joined(separator: "/")
        }
    }

    private mutating func hidingIfSecret(_ spelled: SpannedText, of value: TemplateVariables.Value, named name: String)
        -> SpannedText
    {
        // In `@auth = Bearer {{token}}` the name is explained by the variable inside.
        guard value.isSecret || (variables.isSecret(name) && !spelled.hasSecrets), !spelled.isEmpty else {
            return spelled
        }
        var hidden = spelled.hiding(as: name)
        if !value.template.hasVariables {
            let variable: String? = if case .process(let variable) = value.source { variable } else { nil }
            hidden = SpannedText(
                spelled.text, secret: Secret(value.template.text, name: name, environmentVariable: variable))
        }
        secrets.formUnion(hidden.secrets)
        return hidden
    }

    private mutating func giveUp(_ message: String) -> SpannedText? {
        add(.request(message))
        hasGivenUp = true
        return nil
    }
}
