extension String {
    /// The text with its control characters written as JSON escapes, so that a server cannot drive a terminal.
    /// Tabs and line ends stay.
    var printable: String {
        var result = ""
        var scalars = unicodeScalars[...]
        while let scalar = scalars.popFirst() {
            let isLayout = scalar == "\t" || scalar == "\n" || (scalar == "\r" && scalars.first == "\n")
            if isLayout || (scalar.value >= 0x20 && !(0x7F...0x9F).contains(scalar.value)) {
                result.unicodeScalars.append(scalar)
            } else {
                result += "\\u" + String(0x10000 + scalar.value, radix: 16, uppercase: true).dropFirst()
            }
        }
        return result
    }
}
