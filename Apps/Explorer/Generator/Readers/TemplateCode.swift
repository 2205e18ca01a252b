import LibrettoPlumbing

/// Spells a saved request's texts as Swift, with one property for each variable.
struct TemplateCode {
    /// How a route holds a variable.
    private enum Holder {
        /// A `String`, whose default is the saved value if that needs no escapes anywhere.
        case value(String)
        /// A `String` for a saved secret, which has its own escapes.
        case written(String)
        /// A `String` for a `Location`, which keeps its slashes in a path.
        case address(String)
        /// A `String?`, and the saved template or the code that stands for `nil`.
        case override(String)
    }

    private static let freshValues: [String: String] = [
        "$guid": "UUID().uuidString.lowercased()", "$randomUUID": "UUID().uuidString.lowercased()",
        "$timestamp": "String(Int(Date().timeIntervalSince1970))", "$randomInt": "String(Int.random(in: 0...1000))",
        "$isoTimestamp": "Date().formatted(Date.ISO8601FormatStyle(includingFractionalSeconds: true))",
    ]

    private static let escapes: [String: String] = [
        "escapedForURL": #"("?\(value)" as RoutePath).description.dropFirst().description"#,
        "escapedForJSON": "String(JSON(value).text().unicodeScalars.dropFirst().dropLast())",
        "asJSONValue": "(try? JSON(parsing: value)) == nil ? JSON(value).text() : value",
        "escapedForXML": ##"[("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;"), ("'", "&apos;")]"##
            + ".reduce(value) { $0.replacing($1.0, with: $1.1) }",
    ]

    let variables: TemplateVariables
    private var holders: [String: Holder] = [:]
    private var usedEscapes: Set<String> = []
    /// Variables that name each other can multiply without end.
    private var budget: Int = 100_000

    init(_ variables: TemplateVariables) { self.variables = variables }

    /// Whether the variables were too many or too deep to spell.
    var isExhausted: Bool { budget < 0 }

    /// The functions that the spelled texts call.
    var helpers: [String] {
        usedEscapes.sorted().flatMap {
            [String].block("private static func \($0)(_ value: String) -> String", [[Self.escapes[$0] ?? "value"]])
        }
    }

    /// Gives `variable` its property, unless it has one. A secret's value is never written out.
    mutating func declare(_ variable: String, as parameter: Endpoint.Parameter, in route: inout RouteCode) {
        guard holders[variable] == nil else { return }
        let value = variables[variable].flatMap { parameter.isRequired ? nil : $0 }
        let saved = value?.template.text
        let isHidden = variables.isSecret(variable) || SecretRule.isSecret(saved ?? "", named: variable, in: .header)
        let isPlain = saved.map { !$0.isEmpty && $0.utf8.allSatisfy(PercentEncoding.isUnreserved) } ?? false
        let suffix = parameter.place == .path ? "Parameter" : "Variable"
        if isHidden || isPlain || (saved == nil && Self.freshValues[variable] == nil) {
            let docs = variable.hasPrefix("$") ? "Stands for {{\(variable)}}." : parameter.docs
            let name = route.addProperty(
                parameter.name, .string, suffix: suffix, docs: docs, initial: isHidden ? nil : saved?.literal)
            let isSavedSecret =
                isHidden && value.map { $0.source.isSentAsWritten && !$0.template.hasVariables } ?? false
            let isAddress = ReplyReference(variable)?.isAddress ?? false
            holders[variable] = isAddress ? .address(name) : .value(name)
            if isSavedSecret { holders[variable] = .written(name) }
        } else {
            let docs = saved.map { "Replaces the saved value, \($0.prefix(200))" } ?? parameter.docs
            holders[variable] = .override(
                route.addProperty(parameter.name, .optional(.string), suffix: suffix, docs: docs))
        }
    }

    /// A `String` expression.
    mutating func text(_ template: Template, in place: TemplatePlace = .verbatim, depth: Int = 0) -> String {
        "\"" + inside(template, in: place, isRoutePath: false, depth: depth) + "\""
    }

    /// The same for the saved value of a form's field or a part.
    mutating func value(of entry: RequestPlan.Entry) -> String {
        let value = entry.value ?? Template()
        return text(value, in: TemplatePlace(ofBody: value, mediaType: entry.contentType ?? "text/plain"))
    }

    /// The inside of a `RoutePath` literal, which escapes a value itself and refuses an empty one.
    mutating func path(_ template: Template) -> String { inside(template, in: .path, isRoutePath: true, depth: 0) }

    /// Swift for the `String` `value`, spelled for its place.
    mutating func escaping(_ value: String, in place: TemplatePlace) -> String {
        let function: String
        switch place {
        case .verbatim, .server, .host, .cookies, .multipart, .queryItems: return value
        case .path, .query, .percentEncoded, .formText, .partHeader: function = "escapedForURL"
        case .cookieValue: return "(\(value)).replacing(\";\", with: \"%3B\")"
        case .json: function = "asJSONValue"
        case .jsonString, .graphQL: function = "escapedForJSON"
        case .graphQLString: return escaping(escaping(value, in: .jsonString), in: .jsonString)
        case .graphQLBlock:
            let quotes = "\"\"\""
            let text = "(\(value)).replacing(\(quotes.literal), with: \(("\\" + quotes).literal))"
            return escaping(text, in: .jsonString)
        case .cdata: return "(\(value)).replacing(\"]]>\", with: \"]]]]><![CDATA[>\")"
        case .xml: function = "escapedForXML"
        }
        usedEscapes.insert(function)
        return "Self.\(function)(\(value))"
    }

    private mutating func inside(_ template: Template, in place: TemplatePlace, isRoutePath: Bool, depth: Int) -> String
    {
        var result = ""
        for (piece, place) in place.pieces(of: template) {
            guard let name = piece.name else {
                // As in a call, a saved value gets the escapes that a form cannot do without.
                let isInForm = depth > 0 && place == .formText
                let written = isInForm ? PercentEncoding.form.escape(piece.text) : place.written(piece.text)
                result += written.escapedForLiteral
                continue
            }
            if isRoutePath, case .value(let property) = holders[name] {
                result += "\\(\(property))"
            } else {
                let value = value(of: name, in: place, depth: depth)
                result += isRoutePath ? "\\(RoutePath(\(value)))" : "\\(\(value))"
            }
        }
        return result
    }

    private mutating func value(of name: String, in place: TemplatePlace, depth: Int) -> String {
        budget = depth < TemplateVariables.maxDepth ? budget - 1 : -1
        guard !isExhausted, let holder = holders[name] else { return "{{\(name)}}".literal }
        switch holder {
        case .value(let property): return escaping(property, in: place)
        case .address(let property): return place == .path ? property : escaping(property, in: place)
        case .written(let property): return place == .percentEncoded ? escaping(property, in: place) : property
        case .override(let property):
            guard let saved = variables[name]?.template else {
                return escaping("\(property) ?? \(Self.freshValues[name] ?? "\"\"")", in: place)
            }
            var given = escaping("$0", in: place)
            // As in a call, a value may have the slashes and the escapes that the saved one has.
            if place == .path, saved.text.containsBytes(of: "/") { given += ".replacing(\"%2F\", with: \"/\")" }
            if place == .path, saved.text.containsBytes(of: "%") { given += ".replacing(\"%25\", with: \"%\")" }
            let written = text(saved, in: place, depth: depth + 1)
            return given == "$0" ? "\(property) ?? \(written)" : "\(property).map { \(given) } ?? \(written)"
        }
    }
}
