extension PageMarker: LosslessStringConvertible, Codable, CustomReflectable {
    private static let prefix = "v1."

    /// The saved form: a version, a dot, and letters, digits, `-` and `_`.
    public var description: String {
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
        // Strings, whole numbers and flags always encode.
        let text = ((try? encoder.encode(Saved(self))) ?? Data()).base64EncodedString()
        return Self.prefix + String(text.compactMap { $0 == "+" ? "-" : $0 == "/" ? "_" : $0 == "=" ? nil : $0 })
    }

    /// Reads the saved form. It is `nil` for anything else.
    public init?(_ description: String) {
        guard description.hasPrefix(Self.prefix) else { return nil }
        var text = String(description.dropFirst(Self.prefix.count).map { $0 == "-" ? "+" : $0 == "_" ? "/" : $0 })
        text += String(repeating: "=", count: (4 - text.utf8.count % 4) % 4)
        guard let data = Data(base64Encoded: text), let saved = try? JSONDecoder().decode(Saved.self, from: data),
            let marker = saved.marker
        else { return nil }
        self = marker
    }

    public init(from decoder: any Decoder) throws {
        let container = try decoder.singleValueContainer()
        guard let marker = PageMarker(try container.decode(String.self)) else {
            let reason = "This is not a page marker, or a later release wrote it."
            throw DecodingError.dataCorruptedError(in: container, debugDescription: reason)
        }
        self = marker
    }

    public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }

    /// Shows no link, since a server may have echoed credentials in it.
    public var customMirror: Mirror { Mirror(self, children: ["number": number]) }
}

/// Version 1 of the saved form. The names here, and those of the cases and labels that they reach, are the format.
private struct Saved: Codable {
    var step: Step
    var number: Int
    var before, skip, total: Int?
    var rule: PagingRule?
    var items: String?
    var tentative, cutShort: Bool?
    var guess: Guess?
    var problem: [String]?

    init(_ marker: PageMarker) {
        (step, number, before, total) = (marker.step.withoutSecrets, marker.number, marker.itemsBefore, marker.total)
        (rule, items, guess) = (marker.rule, marker.itemsPath?.description, marker.guess)
        skip = marker.skip > 0 ? marker.skip : nil
        tentative = marker.isTentative ? true : nil
        cutShort = marker.isCutShort ? true : nil
        problem = marker.problem.map { [$0.kind.rawValue, $0.description] }
    }

    var marker: PageMarker? {
        guard [before, skip, total].allSatisfy({ (0..<1 << 53).contains($0 ?? 0) }), number.magnitude < 1 << 53
        else { return nil }
        var marker = PageMarker(step)
        (marker.number, marker.itemsBefore, marker.skip, marker.total) = (number, before, skip ?? 0, total)
        (marker.rule, marker.itemsPath, marker.guess) = (rule, items.map { JSONPath($0) }, guess)
        (marker.isTentative, marker.isCutShort) = (tentative ?? false, cutShort ?? false)
        if let problem, problem.count == 2 { marker.problem = PagingError(.init(rawValue: problem[0]), problem[1]) }
        return marker
    }
}

extension PageParameter: Codable {
    /// Reads the place, a colon and the name.
    public init(from decoder: any Decoder) throws {
        let container = try decoder.singleValueContainer()
        let (head, name) = try container.decode(String.self).cut(at: ":")
        guard let place = Place(rawValue: head), let name else {
            throw DecodingError.dataCorruptedError(in: container, debugDescription: "This is not a page parameter.")
        }
        self.init(place, name)
    }

    public func encode(to encoder: any Encoder) throws { try "\(place.rawValue):\(name)".encode(to: encoder) }
}
