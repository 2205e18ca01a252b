import LibrettoPlumbing

/// A script before or after a request of a `.http` file, as it is written there.
struct HTTPFileScript {
    enum Content {
        case code(String)
        case file(String)
    }

    let line: Int
    /// Whether it comes before the request, which it may then change.
    let isBefore: Bool
    let content: Content

    /// Whether the text after `<` or `>` is the path of a script.
    static func isPath(_ text: String) -> Bool {
        [".js", ".mjs", ".cjs", ".ts", ".lua"].contains(where: text.hasSuffix)
    }

    private static func code(at path: String, for saved: SavedRequest) throws -> String {
        guard ![".ts", ".lua"].contains(where: path.hasSuffix) else {
            throw CatalogError(.unreadable, "'\(path)' is not JavaScript, and no other language is run.")
        }
        guard let file = saved.file(at: path) else {
            throw CatalogError(.unreadable, "'\(path)' is not a visible file in this file's folder or project.")
        }
        guard let text = try String(validUTF8: DocumentText.utf8(HTTPFileReader.read(file, named: "'\(path)'"))) else {
            throw CatalogError(.malformed, "'\(path)' is not Unicode text. Save it as UTF-8.")
        }
        return text
    }

    func read(for saved: SavedRequest) throws -> Script {
        switch content {
        case .code(let code): return Script(code, at: .line(line))
        case .file(let written):
            let path = saved.variables.filling(written)
            do { return Script(try Self.code(at: path, for: saved), at: .file(path)) } catch {
                throw HTTPFileText.Fault(line: line, message: "\(error)")
            }
        }
    }
}
