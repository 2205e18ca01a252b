import Libretto
import LibrettoPlumbing

/// The parts of a `multipart/form-data` body, read back so that curl can be given fields and files by name.
struct FormParts {
    struct Part {
        let name: String
        let filename: String?
        let type: String?
        let text: String
        let file: URL?
    }

    private(set) var parts: [Part] = []

    /// `nil` for any other body, and for one that curl's options cannot spell but that can be sent as its bytes.
    init?(_ request: NetworkRequest) throws {
        guard let body = request.body, body.isReplayable, request.headers.mediaType == "multipart/form-data",
            let boundary = request.headers["Content-Type"]?.cut(at: "boundary=").tail?.cut(at: ";").head
        else { return nil }
        if read(body, boundary: boundary.filter { $0 != "\"" }) { return }
        guard body.data == nil, body.pieces.count > 1 else { return nil }
        throw ExportError("curl cannot spell a part of this upload. Give binary parts as files, under plain names.")
    }

    private mutating func read(_ body: RequestBody, boundary: String) -> Bool {
        // A NUL stands for each file. No argument can hold one, so a body with its own is refused anyway.
        guard (body.pieces.compactMap(\.data).allSatisfy { !$0.contains(0) && $0.count <= CurlLine.argumentLimit }),
            let text = String(validating: body.pieces.flatMap { $0.data ?? Data([0]) }, as: UTF8.self)
        else { return false }
        var files = body.pieces.compactMap(\.file)[...]
        var rest = ("\r\n" + text).cut(at: "\r\n--" + boundary).tail
        while let remainder = rest, !remainder.utf8.starts(with: "--".utf8) {
            let section: String
            (section, rest) = remainder.cut(at: "\r\n--" + boundary)
            guard case (let head, let content?) = section.cut(at: "\r\n\r\n"),
                let name = Self.attribute("name", in: head), !name.isEmpty, !name.utf8.contains(0x3D),
                content == "\0" || !section.utf8.contains(0)
            else { return false }
            let type = head.cut(at: "\r\nContent-Type: ").tail
            // curl reads what follows a semicolon as options of its own, one of which opens a file.
            let options = type?.pieces(between: ";").dropFirst() ?? []
            guard head.pieces(between: "\n").count == (type == nil ? 2 : 3),
                options.allSatisfy({ $0.drop { $0 == " " }.hasPrefix("charset=") })
            else { return false }
            parts.append(
                Part(
                    name: name, filename: Self.attribute("filename", in: head), type: type, text: content,
                    file: content == "\0" ? files.popFirst()?.absoluteURL : nil))
        }
        return rest != nil && !parts.isEmpty
    }

    /// curl escapes quotes and line breaks as the body has them, and leaves percent signs alone.
    private static func attribute(_ name: String, in head: String) -> String? {
        head.cut(at: "; \(name)=\"").tail?.cut(at: "\"").head
    }
}
