import ExplorerCatalog
import Libretto
import LibrettoPlumbing

extension TypedAddress {
    /// The address that the source of a description stands for, or `nil` if it is a file.
    ///
    /// Without a scheme, `api.yaml` could be a host, so only a port or a path makes it one, and only if it leads to
    /// nothing on the disk.
    public static func url(ofSource source: String) throws -> URL? {
        if source.hasPrefix("file://") { return nil }
        if hasScheme(source) {
            guard let url = httpURL(source) else { throw UsageError(explanation) }
            return url
        }
        let start = source.cut(at: "/").head
        let isOnDisk = start.isEmpty || FileManager.default.fileExists(atPath: start)
        return !isOnDisk && source.contains(where: ":/".contains) ? url(source) : nil
    }
}
