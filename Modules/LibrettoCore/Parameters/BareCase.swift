/// A case of an `Encodable` enum that has no raw value and no associated values.
///
/// Swift encodes it as `{"archived": {}}`. JSON keeps that form. A query would have nothing to say, so it gets the name.
struct BareCase: Encodable, CustomStringConvertible {
    let description: String

    func encode(to encoder: any Encoder) {
        var container = encoder.container(keyedBy: ParameterKey.self)
        _ = container.nestedContainer(keyedBy: ParameterKey.self, forKey: ParameterKey(stringValue: description))
    }
}
