/// One step of a coding path: an object's key, or an array's index spelled as `JSONDecoder` spells it.
struct PathKey: CodingKey {
    let stringValue: String
    let intValue: Int?

    init(_ key: String) {
        stringValue = key
        intValue = nil
    }

    init(index: Int) {
        stringValue = "Index \(index)"
        intValue = index
    }

    init(stringValue: String) { self.init(stringValue) }
    init(intValue: Int) { self.init(index: intValue) }

    /// The step as a `JSONPath` spells it.
    var component: String { intValue.map(String.init) ?? stringValue }
}
