import LibrettoCore

#if canImport(FoundationEssentials)
extension Error {
    /// Any error's message for end users. It stands in for Foundation's, in a program that does not import Foundation.
    @_disfavoredOverload
    public var localizedDescription: String {
        (self as? any LocalizedError)?.errorDescription ?? MessageCatalog.shared.message(for: .other).text
    }
}
#endif
