import LibrettoPlumbing

/// A run of dollar signs and a name in braces, in text that a user typed.
struct DollarReference {
    let textBefore: String
    let dollars: Int
    let name: String

    /// Whether it is only text.
    var isEscaped: Bool { dollars.isMultiple(of: 2) }

    static func all(in text: String) -> (references: [DollarReference], tail: String) {
        let parts = text.pieces(between: "${")
        var references: [DollarReference] = []
        var pending = parts[0]
        for part in parts.dropFirst() {
            let name = part.utf8.prefix(while: Template.isNameByte)
            guard !name.isEmpty, part.utf8[name.endIndex...].first == UInt8(ascii: "}") else {
                pending += "${" + part
                continue
            }
            let extra = pending.utf8.reversed().prefix { $0 == UInt8(ascii: "$") }.count
            let before = String(decoding: pending.utf8.dropLast(extra), as: UTF8.self)
            references.append(
                DollarReference(textBefore: before, dollars: extra + 1, name: String(decoding: name, as: UTF8.self)))
            pending = String(decoding: part.utf8[name.endIndex...].dropFirst(), as: UTF8.self)
        }
        return (references, pending)
    }

    /// `text` with another number of dollar signs in each.
    static func rewriting(_ text: String, dollars: (DollarReference) -> Int) -> String {
        let (references, tail) = all(in: text)
        return references.map { $0.textBefore + String(repeating: "$", count: dollars($0)) + "{\($0.name)}" }.joined()
            + tail
    }
}
