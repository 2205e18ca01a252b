/// Why something could not be read or stored, and what to do about it.
public struct StorageError: Error, Equatable, CustomStringConvertible {
    public let description: String

    init(_ description: String) { self.description = description }
}
