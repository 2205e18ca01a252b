extension URL {
    /// A file's path, or an address without its secrets.
    var displayName: String { isFileURL ? path(percentEncoded: false) : Redactor().url(self) }
}
