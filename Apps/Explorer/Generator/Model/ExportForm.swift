/// What the generator writes.
enum ExportForm {
    /// One file with no helpers, for the user's own module.
    case file
    /// A library, whose code can use the types of its `Support` folder.
    case package

    /// The documentation comment for a text of the description. A library's is all that its users get to read.
    func comment(_ text: String) -> [String] {
        guard self == .package else { return text.comment() }
        return (text.utf8.contains(UInt8(ascii: "<")) ? Markup.removed(from: text) : text).comment(lineLimit: 12)
    }
}
