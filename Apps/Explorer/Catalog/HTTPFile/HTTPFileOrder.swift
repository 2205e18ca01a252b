/// Checks what the requests of a `.http` file take from each other.
struct HTTPFileOrder {
    typealias Fault = HTTPFileText.Fault

    /// Those whose needs can be met.
    private(set) var requests: [HTTPFileRequest] = []
    /// Those that need no request, several of one name, or one that is left out.
    private(set) var unread: [(request: HTTPFileText.Request, fault: Fault)] = []

    /// - Throws: A fault for requests that wait for each other.
    init(_ read: [HTTPFileRequest], unread leftOut: [HTTPFileText.Request]) throws(Fault) {
        // Those that are left out already come last.
        let all = read.map(\.request) + leftOut
        let named = Dictionary(grouping: all.indices) { all[$0].name }
        var needs: [[Int]] = Array(repeating: [], count: all.count)
        var needers = needs
        var reasons: [Int: String] = [:]
        for (index, request) in read.enumerated() {
            for name in Self.namesNeeded(by: request) {
                let found = named[name] ?? []
                if found.count == 1 {
                    needs[index].append(found[0])
                    needers[found[0]].append(index)
                } else {
                    let count = found.isEmpty ? "No request has" : "Several requests have"
                    reasons[index] = reasons[index] ?? "\(count) # @name \(name), which this one needs."
                }
            }
        }
        try Self.refuseCircles(in: needs, of: all)
        var pending = reasons.keys.sorted() + all.indices.dropFirst(read.count)
        while let lost = pending.popLast() {
            for needer in needers[lost] where reasons[needer] == nil {
                reasons[needer] = "It needs '\(all[lost].name ?? "")', which cannot be read."
                pending.append(needer)
            }
        }
        for (index, request) in read.enumerated() {
            if let reason = reasons[index] {
                unread.append((request.request, Fault(line: request.request.line, message: reason)))
            } else {
                requests.append(request)
            }
        }
    }

    /// A check may look at its own request.
    private static func namesNeeded(by request: HTTPFileRequest) -> [String] {
        let checked = request.saved.checkedReferences.map(\.request).filter { $0 != request.request.name }
        return (request.saved.references.map(\.request) + checked).unique { $0 }
    }

    private static func refuseCircles(in needs: [[Int]], of requests: [HTTPFileText.Request]) throws(Fault) {
        var entered: Set<Int> = []
        var settled: Set<Int> = []
        for start in requests.indices where entered.insert(start).inserted {
            var path = [start]
            while let current = path.last {
                guard let next = needs[current].first(where: { !settled.contains($0) }) else {
                    settled.insert(path.removeLast())
                    continue
                }
                path.append(next)
                if entered.insert(next).inserted { continue }
                let names = path.drop { $0 != next }.prefix(12).compactMap { requests[$0].name }
                let circle = names.joined(separator: " → ")
                throw Fault(
                    line: requests[next].line, message: "These requests need each other in a circle: \(circle).")
            }
        }
    }
}
