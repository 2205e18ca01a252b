import ExplorerCatalog
import Libretto
import LibrettoPlumbing

/// The words after a URL: `NAME=TEXT` and `NAME:=JSON` are members of a JSON body, and `NAME==VALUE` is a query item.
struct QuickInput {
    private var queryItems: [String] = []
    private let members: TypedMembers = TypedMembers()

    /// - Parameter takesBody: If not, `NAME=VALUE` is a query item too.
    init(_ words: some Sequence<String>, takesBody: Bool) throws {
        for (number, word) in zip(1..., words) {
            guard case (let head, let value?) = word.cut(at: "="), !["", ":"].contains(head),
                !head.cut(at: "[").head.dropLast().contains(":")
            else {
                throw UsageError(
                    "Value \(number) is not written as NAME=VALUE.\n"
                        + "A header is -H 'Name: value', a file is -F NAME=@FILE, and a name with a colon is [a:b].")
            }
            guard !head.contains("\\"), !["\\@", "\\=", "=@"].contains(where: value.hasPrefix) else {
                throw UsageError(
                    "Value \(number) has a backslash or ==@, and neither is read as HTTPie reads it.\n"
                        + "Write an odd name as [a.b], an odd value as NAME:=JSON, and an odd query in the URL.")
            }
            if head.hasSuffix(":") {
                guard takesBody else { throw UsageError("NAME:=JSON is for a body, which this command does not send.") }
                try add(json: value, named: String(head.dropLast()))
            } else if value.utf8.first == UInt8(ascii: "=") || !takesBody {
                let text = value.utf8.first == UInt8(ascii: "=") ? String(value.unicodeScalars.dropFirst()) : value
                queryItems.append([head, text].map(PercentEncoding.strict.escape).joined(separator: "="))
            } else {
                try add(text: value, named: head)
            }
        }
    }

    /// It is `nil` if no member was given.
    var body: Data? { members.isEmpty ? nil : members.json.data }

    func adding(to address: String) -> String {
        queryItems.isEmpty ? address : TypedAddress.joining("?" + queryItems.joined(separator: "&"), to: address)
    }

    private func add(json text: String, named name: String) throws {
        guard let json = try? JSON(parsing: text) else {
            throw UsageError("The value of '\(name)' is not JSON. For text, write \(name)=TEXT.")
        }
        try members.set(json, named: name)
    }

    /// HTTPie would read a file for an `@`, so either reading of it could send the wrong thing.
    private func add(text: String, named name: String) throws {
        guard !text.hasPrefix("@") else {
            throw UsageError(
                "The value of '\(name)' starts with @, and no file is read for it.\n"
                    + #"For a file's text, write NAME="$(cat FILE)". For text that starts so, write NAME:='"@…"'."#)
        }
        try members.set(JSON(text), named: name)
    }
}
