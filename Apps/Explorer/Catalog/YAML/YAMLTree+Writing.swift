extension YAMLTree {
    /// The document as JSON, with its aliases expanded.
    func json() -> Data {
        var output: [UInt8] = []
        output.reserveCapacity(root?.size ?? 0)
        var open: [(value: Value, next: Int)] = []
        func begin(_ value: Value) {
            guard value.depth > 0 else {
                output += text[value.range]
                return
            }
            output.append(value.kind == .mapping ? UInt8(ascii: "{") : UInt8(ascii: "["))
            open.append((value, value.range.lowerBound))
        }
        guard let root else { return Data("null".utf8) }
        begin(root)
        while let (value, next) = open.last {
            guard next < value.range.upperBound else {
                output.append(value.kind == .mapping ? UInt8(ascii: "}") : UInt8(ascii: "]"))
                open.removeLast()
                continue
            }
            let position = next - value.range.lowerBound
            let followsKey = value.kind == .mapping && !position.isMultiple(of: 2)
            if position > 0 { output.append(followsKey ? UInt8(ascii: ":") : UInt8(ascii: ",")) }
            open[open.count - 1].next += 1
            begin(children[next])
        }
        return Data(output)
    }
}
