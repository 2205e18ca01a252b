import LibrettoPlumbing

/// Reads a description's file without trusting its size.
enum LocalFile {
    /// A pipe is read only with `allowsPipes`, since one that a `$ref` names could block for ever.
    static func read(_ url: URL, limits: DescriptionLimits, allowsPipes: Bool) throws -> Data {
        let path = url.pathText(escaped: false)
        do {
            let file = try Descriptor(reading: path, flags: allowsPipes ? 0 : O_NONBLOCK)
            defer { file.close() }
            guard allowsPipes || file.fileSize != nil else {
                throw FileError("read", path, reason: "Not a regular file")
            }
            guard file.fileSize ?? 0 <= limits.maxSize else { throw limits.sizeError }
            let data = try file.read(upTo: max(limits.maxSize, limits.maxSize &+ 1))
            guard data.count <= limits.maxSize else { throw limits.sizeError }
            return data
        } catch let error as FileError {
            throw DescriptionFormat.refusal(ofFolder: path) ?? CatalogError(.unreadable, error.description)
        }
    }
}
