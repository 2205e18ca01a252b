import LibrettoPlumbing

/// The bounds on a description. Past one, loading stops with an error that names it.
public struct DescriptionLimits: Hashable, Sendable {
    /// The bytes of all its files together, with YAML aliases expanded.
    public var maxSize: Int
    /// How deep JSON or YAML may nest.
    public var maxDepth: Int
    /// How many files it may have.
    public var maxFiles: Int

    /// How many members YAML's `<<` may copy in one file. A file of more bytes than this may copy one for each byte.
    static let mergedMembers: Int = 100_000

    /// The defaults are 256 MB, 512 levels and 10,000 files.
    public init(maxSize: Int = 256 << 20, maxDepth: Int = 512, maxFiles: Int = 10_000) {
        self.maxSize = maxSize
        self.maxDepth = maxDepth
        self.maxFiles = maxFiles
    }

    var sizeError: CatalogError {
        let size = ByteSize.exact(maxSize)
        return CatalogError(.limit, "The description is larger than the limit of \(size), with any aliases expanded.")
    }

    var depthError: CatalogError {
        CatalogError(.limit, "The description is nested deeper than the limit of \(maxDepth) levels.")
    }

    var mergeError: CatalogError {
        CatalogError(
            .limit,
            "The description's merge keys (<<) copy more members than the limit of 100,000, or of one for each byte.")
    }

    var filesError: CatalogError {
        CatalogError(.limit, "The description refers to more files than the limit of \(maxFiles).")
    }
}
