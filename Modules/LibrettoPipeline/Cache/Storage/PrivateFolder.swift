import LibrettoPlumbing

/// Folders that only their owner can enter.
enum PrivateFolder {
    /// Makes the folder, or closes an existing one to others. Throws for a link, a file, or another user's folder.
    static func make(_ url: URL) throws {
        let path = url.path
        if mkdir(path, 0o700) == 0 { return }
        var status = stat()
        guard errno == EEXIST, lstat(path, &status) == 0 else { throw FileError("create", path) }
        guard status.st_mode & S_IFMT == S_IFDIR, status.st_uid == geteuid() else {
            throw FileError("use", path, reason: "it is not a folder of this user's own")
        }
        guard status.st_mode & 0o077 == 0 || chmod(path, 0o700) == 0 else { throw FileError("protect", path) }
    }

    static func removeIfEmpty(_ url: URL) { rmdir(url.path) }
}
