import Foundation
import LibrettoCore
import LibrettoPlumbing

/// A request's body as one file, the only form that URLSession reads piece by piece on every platform.
final class UploadFile: Sendable {
    let url: URL
    private let isTemporary: Bool

    /// A body that is not one file already is copied to a private one, which goes with this object.
    init(_ body: RequestBody, length: Int64?) async throws {
        if body.segments.count == 1, case .file(let file, let size) = body.segments[0] {
            _ = try FileReader(file, expectedSize: size)
            (url, isTemporary) = (file, false)
            return
        }
        url = FileManager.default.temporaryDirectory.appending(path: "libretto-upload-\(UUID().uuidString)")
        isTemporary = true
        let descriptor = open(url.path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
        guard descriptor >= 0 else { throw FileError("write", url.path) }
        let handle = FileHandle(fileDescriptor: descriptor, closeOnDealloc: true)
        for try await chunk in body.chunks.expecting(length: length) {
            do { try handle.write(contentsOf: chunk) } catch {
                throw FileError("write", url.path, reason: error.localizedDescription)
            }
        }
    }

    deinit { if isTemporary { unlink(url.path) } }
}
