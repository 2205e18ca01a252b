/// Finds the list in a body.
struct ItemFinder {
    private struct Candidate {
        let path: JSONPath
        let score: Int
        let isEmpty: Bool
    }

    let body: JSON
    let url: URL

    /// The items at `known`, or wherever they seem to be. The path is `nil` if an empty list was left out.
    func find(at known: JSONPath?) throws -> (path: JSONPath?, items: [JSON]) {
        if body.isNull { return (known, []) }
        guard let path = try known ?? detect() else {
            if holdsOnlyMetadata { return (nil, []) }
            throw PagingError(.itemsNotFound, "The response holds no list of items.")
        }
        let star = path.components.firstIndex(of: "*") ?? path.components.count
        let listPath = JSONPath(components: Array(path.components[..<star]))
        let list = body[path: listPath]
        var items: [JSON]
        switch list.kind {
        case .array: items = Array(list.elements)
        case .object where star < path.components.count: items = list.members.map(\.value)
        // HAL writes a list of one as that object.
        case .object where listPath.components.dropLast().last == "_embedded": items = [list]
        case .null: items = []
        case .missing where holdsOnlyMetadata: items = []
        default:
            let others = candidates(in: body, at: "", isPaged: false).sorted { $0.score > $1.score }.prefix(5)
            let hint = others.isEmpty ? "" : " Lists are at: \(others.map(\.path.description).joined(separator: ", "))."
            throw PagingError(.itemsNotFound, "The response has no list at \(listPath).\(hint)")
        }
        let inner = JSONPath(components: Array(path.components.dropFirst(star + 1)))
        if !inner.components.isEmpty { items = items.map { $0[path: inner] } }
        guard items.allSatisfy(\.exists) else { throw PagingError(.itemsNotFound, "An item has nothing at \(path).") }
        return (path, items)
    }

    /// Whether a 2xx body says that the call failed. GraphQL may send some of the data beside its errors.
    func reportsFailure(hasItems: Bool) -> Bool {
        if body["ok"].bool == false || body["success"].bool == false { return true }
        if body["errors"].count > 0 { return !hasItems || body["data"].kind == .object }
        guard !hasItems else { return false }
        return body.members.prefix(200).contains { name, value in
            switch Vocabulary.key(name) {
            case "error", "errormessage": value.count > 0 || value.string?.isEmpty == false
            case "errcode", "errorcode": value.int ?? 0 != 0
            case "status", "statuscode", "code":
                (400..<600).contains(value.quantity ?? 0)
                    || ["error", "fail", "invalid", "denied"].contains(where: Vocabulary.key(value.string ?? "").holds)
            default: false
            }
        }
    }

    private var holdsOnlyMetadata: Bool {
        body.kind == .object
            && body.members.allSatisfy { name, value in
                let key = Vocabulary.key(name)
                return key == "embedded"
                    ? value.count == 0 : Vocabulary.isAboutPaging(key) || Vocabulary.trimmings.contains(key)
            }
    }

    private func detect() throws -> JSONPath? {
        if body.kind == .array {
            let isPair = body.count == 2 && body[1].kind != .object && Vocabulary.describesPage(body[0])
            return JSONPath(components: isPair ? ["1"] : [])
        }
        let found = candidates(in: body, at: "", isPaged: false).filter { $0.score > 0 }
        guard let top = found.map(\.score).max() else { return nil }
        let best = found.filter { $0.score == top }
        guard best.count == 1 else {
            if best.allSatisfy(\.isEmpty) { return nil }
            let paths = best.prefix(8).map(\.path.description).joined(separator: ", ")
            throw PagingError(.itemsNotFound, "The response holds several lists: \(paths).")
        }
        return best[0].path
    }

    private func candidates(in object: JSON, at path: JSONPath, isPaged: Bool) -> [Candidate] {
        guard path.components.count < 10 else { return [] }
        let members = object.members.prefix(200).map { (name: $0, key: Vocabulary.key($0), value: $1) }
        let hasPaging = members.contains { Vocabulary.isAboutPaging($0.key) }
        let isEmbedded = path.components.last == "_embedded"
        let isResource = !isPaged && !hasPaging && members.contains { ["id", "name", "title"].contains($0.key) }
        return members.flatMap { name, key, value -> [Candidate] in
            let isLinks = key.hasSuffix("links") && value[0]["rel"].exists
            guard !(Vocabulary.notLists.contains(key) || isLinks) || name == lastSegment else { return [] }
            var path = path.appending(name)
            if value.kind == .object, !isEmbedded {
                let isMetadata =
                    Vocabulary.namesMetadata(key) && key != "page"
                    && !value.keys.contains(where: Vocabulary.lists.contains)
                return isMetadata
                    ? [] : candidates(in: value, at: path, isPaged: hasPaging).filter { !isResource || $0.score >= 40 }
            }
            guard value.kind == .array || (isEmbedded && value.kind == .object) else { return [] }
            var score = 0
            if Vocabulary.lists.contains(key) || isEmbedded { score += 40 }
            if key == Vocabulary.key(lastSegment) { score += 50 }
            if body["meta"]["key"].string == name { score += 100 }
            // One thing with a list inside it, such as its tags, is not a list.
            if isResource, score == 0 { return [] }
            score += value.kind == .object ? 12 : value.count == 0 ? 20 : value[0].count > 0 ? 24 : 16
            score += (hasPaging ? 6 : 0) - path.components.count
            if name == "edges", value.count == 0 || value[0]["node"].exists {
                path = path.appending("*").appending("node")
                score -= object["nodes"].exists ? 1 : 0
            }
            return [Candidate(path: path, score: score, isEmpty: value.count == 0)]
        }
    }

    /// The last name in the address: `channels` in `/v1/channels.json`.
    private var lastSegment: String {
        URLParts(url).path.pieces(between: "/").last { !$0.isEmpty }?.cut(at: ".").head ?? ""
    }
}
