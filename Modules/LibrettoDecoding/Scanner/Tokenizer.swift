/// Reads single tokens. Rare cases are kept out of line, so that the common ones are small enough to be inlined.
struct Tokenizer {
    let source: UnsafePointer<UInt8>
    let length: Int

    /// Past the end this is zero, which no token accepts.
    @inline(__always)
    func byte(at position: Int) -> UInt8 { position < length ? source[position] : 0 }

    @inline(__always)
    func skipSpace(from start: Int) -> Int {
        var position = start
        while true {
            let byte = byte(at: position)
            if byte > 0x20 { return position }
            guard byte == 0x20 || byte == 0x0A || byte == 0x0D || byte == 0x09 else { return position }
            position &+= 1
            // Indentation comes in long runs.
            while position &+ 8 <= length {
                let others = source.word(at: position) ^ 0x2020_2020_2020_2020
                position &+= others.trailingZeroBitCount &>> 3
                if others != 0 { break }
            }
        }
    }

    @inline(__always)
    func scanKey(at start: Int) throws(Flaw) -> Node {
        guard byte(at: start) == 0x22 else { throw Flaw(.expected("a key in double quotes"), at: start) }
        var key = try scanString(at: start)
        key.link = key.flags == 0 ? Keys.fingerprint(key.content(in: source)) : fingerprint(ofUnusual: key)
        return key
    }

    @inline(never)
    private func fingerprint(ofUnusual key: Node) -> UInt32 { key.withUTF8(in: source, Keys.fingerprint) }

    /// A number, `true`, `false` or `null`.
    @inline(never)
    func scanBareValue(at start: Int) throws(Flaw) -> Node {
        switch byte(at: start) {
        case 0x2D: try scanNumber(at: start, digits: start &+ 1)
        case 0x30...0x39: try scanNumber(at: start, digits: start)
        case 0x74: try scanWord("true", .true, at: start)
        case 0x66: try scanWord("false", .false, at: start)
        default: try scanWord("null", .null, at: start)
        }
    }

    @inline(__always)
    private func scanWord(_ word: StaticString, _ tag: Node.Tag, at start: Int) throws(Flaw) -> Node {
        let count = word.utf8CodeUnitCount
        guard start &+ count <= length,
            Bytes(start: source + start, count: count).hasSameBytes(as: Bytes(start: word.utf8Start, count: count))
        else { throw Flaw(.expected("a value"), at: start) }
        return Node(tag, start: start, end: start &+ count)
    }

    @inline(__always)
    private func scanNumber(at start: Int, digits: Int) throws(Flaw) -> Node {
        var position = byte(at: digits) == 0x30 ? digits &+ 1 : try skipDigits(from: digits)
        if byte(at: position) == 0x2E { position = try skipDigits(from: position &+ 1) }
        if byte(at: position) | 0x20 == 0x65 { position = try skipExponent(from: position &+ 1) }
        return Node(.number, start: start, end: position)
    }

    @inline(never)
    private func skipExponent(from start: Int) throws(Flaw) -> Int {
        try skipDigits(from: byte(at: start) == 0x2B || byte(at: start) == 0x2D ? start &+ 1 : start)
    }

    @inline(__always)
    private func skipDigits(from start: Int) throws(Flaw) -> Int {
        var position = start
        while position &+ 8 <= length {
            let others = Numbers.nonDigits(in: source.word(at: position))
            position &+= others.trailingZeroBitCount &>> 3
            if others != 0 { break }
        }
        while byte(at: position) &- 0x30 < 10 { position &+= 1 }
        guard position > start else { throw Flaw(.expected("a digit"), at: start) }
        return position
    }

    @inline(__always)
    func scanString(at start: Int) throws(Flaw) -> Node {
        let stop = skipPlainText(from: start &+ 1)
        if byte(at: stop) == 0x22 { return Node(.string, start: start, end: stop &+ 1) }
        return try scanRest(ofStringAt: start, from: stop)
    }

    @inline(never)
    private func scanRest(ofStringAt start: Int, from stop: Int) throws(Flaw) -> Node {
        var position = stop
        var flags: UInt8 = 0
        while true {
            position = skipPlainText(from: position)
            let byte = byte(at: position)
            if byte == 0x22 { return Node(.string, start: start, end: position &+ 1, flags: flags) }
            if byte == 0x5C {
                position = try skipEscape(at: position, flags: &flags)
            } else if byte >= 0x80 {
                flags |= Node.Flag.nonASCII
                position = try skipMultibyteText(from: position)
            } else if byte >= 0x20 {
                position &+= 1
            } else {
                throw Flaw(position < length ? .controlCharacter : .expected("a closing quote"), at: position)
            }
        }
    }

    /// Moves a block at a time to a quote, a backslash, a control or non-ASCII byte, or the last few bytes.
    @inline(__always)
    private func skipPlainText(from start: Int) -> Int {
        var position = start
        while position &+ Block.scalarCount <= length {
            let block = Block(at: source + position)
            if let stop = (block.quotesAndBackslashes .| (block .< Block(0x20))).first { return position &+ stop }
            position &+= Block.scalarCount
        }
        return position
    }

    private func skipEscape(at start: Int, flags: inout UInt8) throws(Flaw) -> Int {
        guard let escape = Escapes.read(Bytes(start: source, count: length), at: start) else {
            throw Flaw(.badEscape, at: start)
        }
        flags |= escape.scalar == nil ? Node.Flag.escaped | Node.Flag.loneSurrogate : Node.Flag.escaped
        return start &+ escape.length
    }

    /// Moves over well-formed text of any script. At a fault and near the ends it goes on by single characters.
    private func skipMultibyteText(from start: Int) throws(Flaw) -> Int {
        var position = start
        while position >= 3, position &+ Block.scalarCount <= length {
            let (block, faults) = (Block(at: source + position), Block.encodingFaults(at: source + position))
            let controls = (block & Block(0xE0)) .== Block(0)
            guard let stop = (block.quotesAndBackslashes .| controls .| faults).first else {
                position &+= Block.scalarCount
                continue
            }
            position &+= stop
            if faults.first == stop { break }
            return position
        }
        // The last character that was passed may be incomplete.
        if position > start { position -= 1 }
        while position > start, source[position] & 0xC0 == 0x80 { position -= 1 }
        return try skipCharacters(from: position)
    }

    /// Accepts only the well-formed sequences of RFC 3629: no overlong forms, surrogates, or values past U+10FFFF.
    private func skipCharacters(from start: Int) throws(Flaw) -> Int {
        var position = start
        while case let lead = byte(at: position), lead >= 0x80 {
            let count = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4
            let second = byte(at: position &+ 1)
            let lowest: UInt8 = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80
            let highest: UInt8 = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF
            guard lead >= 0xC2, lead <= 0xF4, second >= lowest, second <= highest,
                count < 3 || byte(at: position &+ 2) & 0xC0 == 0x80,
                count < 4 || byte(at: position &+ 3) & 0xC0 == 0x80
            else { throw Flaw(.badEncoding("UTF-8"), at: position) }
            position &+= count
        }
        return position
    }
}
