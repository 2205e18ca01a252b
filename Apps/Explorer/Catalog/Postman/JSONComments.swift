/// Postman allows comments in a JSON body, and takes them out before it sends one.
enum JSONComments {
    static func removed(from text: String) -> String {
        var rest = Array(text.utf8)[...]
        var kept: [UInt8] = []
        var isInString = false
        while let byte = rest.first {
            if !isInString, rest.starts(with: "//".utf8) {
                rest = rest.drop { $0 != UInt8(ascii: "\n") }
            } else if !isInString, rest.starts(with: "/*".utf8) {
                rest = rest.dropFirst(2)
                while !rest.isEmpty, !rest.starts(with: "*/".utf8) { rest = rest.dropFirst() }
                rest = rest.dropFirst(2)
            } else {
                let length = isInString && byte == UInt8(ascii: "\\") ? 2 : 1
                if byte == UInt8(ascii: "\"") { isInString.toggle() }
                kept += rest.prefix(length)
                rest = rest.dropFirst(length)
            }
        }
        return String(decoding: kept, as: UTF8.self)
    }
}
