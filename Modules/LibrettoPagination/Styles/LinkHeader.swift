/// The links of a response's `Link` fields (RFC 8288).
struct LinkHeader {
    private var links: [(target: String, relations: [String])] = []

    init(_ headers: HTTPHeaders) {
        for field in headers.values(for: "Link") {
            var rest = Array(field.utf8)[...]
            // Commas and semicolons are ordinary inside <> and inside quotes.
            while let open = rest.firstIndex(of: UInt8(ascii: "<")),
                let close = rest[open...].firstIndex(of: UInt8(ascii: ">"))
            {
                let target = String(decoding: rest[(open + 1)..<close], as: UTF8.self)
                rest = rest[(close + 1)...]
                let parameters = Self.takeParameters(from: &rest)
                // With an anchor, the link is about something other than this response.
                guard parameters["anchor"] == nil else { continue }
                // A link that is kept for polling says that nothing is there yet.
                guard parameters["results"] != "false" else { continue }
                links.append((target, (parameters["rel"] ?? "").lowercased().pieces(between: " ")))
            }
        }
    }

    /// The first link that has one of these relations.
    func target(_ relations: Set<String>) -> String? {
        links.first { !relations.isDisjoint(with: $0.relations) }?.target
    }

    private static func takeParameters(from rest: inout ArraySlice<UInt8>) -> [String: String] {
        var pieces: [[UInt8]] = [[]]
        var isQuoted = false
        while let byte = rest.popFirst(), isQuoted || byte != UInt8(ascii: ",") {
            switch byte {
            case UInt8(ascii: "\""): isQuoted.toggle()
            case UInt8(ascii: "\\") where isQuoted: pieces[pieces.count - 1] += rest.popFirst().map { [$0] } ?? []
            case UInt8(ascii: ";") where !isQuoted: pieces.append([])
            default: pieces[pieces.count - 1].append(byte)
            }
        }
        let pairs = pieces.map { String(decoding: $0, as: UTF8.self).cut(at: "=") }
        return Dictionary(pairs.map { ($0.head.trimmed.lowercased(), $0.tail?.trimmed ?? "") }) { first, _ in first }
    }
}
