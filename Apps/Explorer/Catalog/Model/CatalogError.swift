/// Why a description could not be opened, or does not have what was asked for.
public struct CatalogError: Error, Equatable, CustomStringConvertible {
    /// The kinds of failure that a caller may treat differently.
    public enum Kind: Sendable {
        /// The file is missing or cannot be read.
        case unreadable
        /// The text is neither JSON nor YAML.
        case malformed
        /// The text is well formed, but is no description of a supported version.
        case notADescription
        /// It is past one of the `DescriptionLimits`.
        case limit
        /// No endpoint has the name, or several have.
        case unknownEndpoint
        /// The description does not say where the API is served.
        case noServer
        /// An overlay is not valid, or does not fit the description.
        case overlay
    }

    /// What went wrong.
    public let kind: Kind
    /// What happened and what to do.
    public let description: String

    init(_ kind: Kind, _ description: String) {
        self.kind = kind
        self.description = description
    }
}
