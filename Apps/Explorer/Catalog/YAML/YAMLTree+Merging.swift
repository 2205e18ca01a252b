extension YAMLTree {
    /// A mapping's keys and values with each `<<` replaced by what it names. The mapping's own keys win, and then
    /// those of the earlier source.
    func merged(_ members: ArraySlice<Value>) throws -> [Value] {
        let own = Self.pairs(members)
        var taken = Set(own.filter { $0.key.kind != .mergeKey }.map { text[$0.key.range] })
        var result: [Value] = []
        for (key, value) in own {
            guard key.kind == .mergeKey else {
                result += [key, value]
                continue
            }
            for source in value.kind == .sequence ? Array(children[value.range]) : [value] {
                guard source.kind == .mapping else { throw Refusal(problem: "<< takes a mapping or a list of them") }
                for (key, value) in Self.pairs(children[source.range]) where taken.insert(text[key.range]).inserted {
                    result += [key, value]
                }
            }
        }
        return result
    }

    private static func pairs(_ members: ArraySlice<Value>) -> [(key: Value, value: Value)] {
        stride(from: members.startIndex, to: members.endIndex - 1, by: 2).map { (members[$0], members[$0 + 1]) }
    }
}
