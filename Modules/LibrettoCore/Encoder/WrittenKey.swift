/// A key that is spelled as it is on the wire, so that no key strategy changes it.
package struct WrittenKey: CodingKey {
    package let stringValue: String
    package var intValue: Int? { nil }

    package init(_ key: String) { stringValue = key }
    package init(stringValue: String) { self.init(stringValue) }
    package init?(intValue: Int) { nil }
}
