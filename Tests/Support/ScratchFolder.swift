import Foundation

/// A private folder that is removed with this object.
public final class ScratchFolder: Sendable {
    private static let parent: URL =
        ProcessInfo.processInfo.environment["LIBRETTO_SCRATCH"].map { URL(filePath: $0) }
        ?? FileManager.default.temporaryDirectory
    public let url: URL = parent.appending(path: "libretto-test-\(UUID().uuidString)")

    public init() throws { try FileManager.default.createDirectory(at: url, withIntermediateDirectories: true) }

    deinit { try? FileManager.default.removeItem(at: url) }

    public subscript(name: String) -> URL { url.appending(path: name) }

    @discardableResult
    public func write(_ data: Data, to name: String) throws -> URL {
        let file = self[name]
        try FileManager.default.createDirectory(at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
        try data.write(to: file)
        return file
    }

    @discardableResult
    public func write(_ text: String, to name: String) throws -> URL { try write(Data(text.utf8), to: name) }

    public var names: [String] { ((try? FileManager.default.contentsOfDirectory(atPath: url.path)) ?? []).sorted() }
}
