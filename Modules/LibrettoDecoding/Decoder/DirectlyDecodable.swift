import LibrettoCore

/// A collection that is filled straight from the index, with no container in between.
protocol DirectlyDecodable {
    /// `type` is `Self`. Naming it again lets a generic caller take the result without a cast.
    static func decode<Same>(as type: Same.Type, at node: UnsafePointer<Node>, in session: DecodingSession) throws
        -> Same
}

extension Array: DirectlyDecodable where Element: Decodable {
    static func decode<Same>(as _: Same.Type, at node: UnsafePointer<Node>, in session: DecodingSession) throws -> Same
    {
        guard node.pointee.tag == .array else { throw session.mismatch([Any].self, "an array", at: node) }
        if Element.self == Double.self { return same(try session.map(node, session.double)) }
        if Element.self == Int.self { return same(try session.map(node) { try session.integer($0) as Int }) }
        if Element.self == String.self { return same(try session.map(node, session.string)) }
        return same(try session.map(node) { try session.decode(Element.self, at: $0) })
    }
}

extension Dictionary: DirectlyDecodable where Key == String, Value: Decodable {
    static func decode<Same>(as _: Same.Type, at node: UnsafePointer<Node>, in session: DecodingSession) throws -> Same
    {
        guard node.pointee.tag == .object else { throw session.mismatch([String: Any].self, "an object", at: node) }
        session.keepKeys(of: node)
        let result: Self = try session.dictionary(at: node, count: node.pointee.count) { _ in true }
        return same(result)
    }
}

extension DecodingSession {
    /// The `count` members of an object whose positions pass `isWanted`.
    @inline(__always)
    func dictionary<Value: Decodable>(at object: UnsafePointer<Node>, count: Int, where isWanted: (Int) -> Bool) throws
        -> [String: Value]
    {
        var result = [String: Value](minimumCapacity: count)
        let members = document.children(of: object)
        for index in 0..<object.pointee.count where isWanted(index) {
            let name = members[2 * index]
            guard name.flags & Node.Flag.loneSurrogate == 0 else {
                throw invalid(DecodingError.loneSurrogate, at: object)
            }
            let key = name.string(in: source)
            let value = try decode(Value.self, at: members + 2 * index + 1)
            // Keys with different bytes can be equal as strings.
            if let first = result.updateValue(value, forKey: key) { result[key] = first }
        }
        return result
    }

    @inline(__always)
    fileprivate func map<Element>(
        _ array: UnsafePointer<Node>, _ decode: (UnsafePointer<Node>) throws -> Element
    ) throws -> [Element] {
        let (elements, count) = (document.children(of: array), array.pointee.count)
        if count == 0 { return [] }
        return try Array(unsafeUninitializedCapacity: count) { buffer, filled in
            while filled < count {
                buffer.initializeElement(at: filled, to: try decode(elements + filled))
                filled += 1
            }
        }
    }
}
