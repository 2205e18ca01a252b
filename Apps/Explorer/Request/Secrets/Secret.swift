import LibrettoPlumbing

/// A value to hide, and what to call it.
public struct Secret: Hashable, Sendable {
    /// The secret itself, without the escapes of any place.
    public let value: String
    /// Its variable, or the name that it stands under.
    public let name: String
    /// The environment variable that holds exactly `value`, if one does.
    public let environmentVariable: String?

    /// Every part.
    public init(_ value: String, name: String, environmentVariable: String? = nil) {
        self.value = value
        self.name = name
        self.environmentVariable = environmentVariable
    }

    /// `value`, and the part of it that is the secret if it is a whole `Authorization` header.
    public static func all(inCredential value: String, named name: String) -> [Secret] {
        let part: String? =
            switch Authorization(written: value) {
            case .basic(let login): login.cut(at: ":").tail
            case .token(let prefix): prefix.isEmpty ? nil : String(value.dropFirst(prefix.count))
            }
        return [value, part].compactMap { $0 }.map { Secret($0, name: name) }
    }

    /// What is shown in its place.
    var standIn: String { environmentVariable.map { "${\($0)}" } ?? Redactor.mask }
}
