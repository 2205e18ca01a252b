import LibrettoPlumbing

/// What Tab makes of the start of a file's path.
struct PathCompletion {
    /// The path, as far as all that fit agree.
    let text: String
    /// The names that fit. That of a folder ends in a slash.
    let names: [String]

    init(_ path: String) {
        let start = path.pieces(between: "/").last ?? ""
        let folder = String(path.dropLast(start.count))
        let entries = (try? FileManager.default.contentsOfDirectory(atPath: folder.isEmpty ? "." : folder)) ?? []
        names = entries.filter { $0.hasPrefix(start) && (!start.isEmpty || !$0.hasPrefix(".")) }.sorted().map { name in
            var status = stat()
            return stat(folder + name, &status) == 0 && status.st_mode & S_IFMT == S_IFDIR ? name + "/" : name
        }
        let shared = names.dropFirst().reduce(names.first ?? start) { String(zip($0, $1).prefix(while: ==).map(\.0)) }
        text = folder + shared
    }
}
