import ExplorerStorage
import LibrettoPlumbing

/// `@NAME` or `@NAME/path`, which stands for a profile's description or for an address on its server.
public struct ProfileReference: Sendable {
    /// The profile's name.
    public let name: String
    /// What follows the name, from its slash or question mark on. It may be empty.
    public let path: String

    /// `nil` for any other text, and for the name of a file that exists.
    public init?(_ text: String) {
        guard text.hasPrefix("@"), !FileManager.default.fileExists(atPath: text) else { return nil }
        name = text.cut(at: "@").tail?.cut(at: "/").head.cut(at: "?").head ?? ""
        path = String(decoding: text.utf8.dropFirst(1 + name.utf8.count), as: UTF8.self)
    }

    /// The file or the address of the description that it stands for.
    func source(of profile: Profile?) throws -> String {
        guard path.isEmpty else { throw UsageError("@\(name)\(path) is an address. The description is @\(name).") }
        guard let source = profile?.source else {
            throw UsageError("The profile “\(name)” names no description. libretto add gives it one.")
        }
        return source
    }
}
