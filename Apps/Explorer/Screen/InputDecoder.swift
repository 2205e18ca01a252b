/// Turns a terminal's bytes into input, however they are split between reads. Sequences it does not know are dropped
/// whole, so that their letters are not taken for commands.
public struct InputDecoder: Sendable {
    private static let pasteEnd: [UInt8] = Array("\u{1B}[201~".utf8)
    private var pending: [UInt8] = []
    private var pasted: [UInt8]?

    public init() {}

    /// Whether only time can tell the Escape key from the start of a sequence. If no more comes, call `flush()`.
    public var isUndecided: Bool { pasted == nil && !pending.isEmpty }
    public var isPasting: Bool { pasted != nil }

    public mutating func feed(_ bytes: some Sequence<UInt8>) -> [Input] {
        var inputs: [Input] = []
        for byte in bytes {
            if pasted != nil {
                pasted?.append(byte)
                if byte == UInt8(ascii: "~"), pasted?.suffix(6).elementsEqual(Self.pasteEnd) == true {
                    pasted?.removeLast(6)
                    inputs += flush()
                }
            } else {
                take(byte, into: &inputs)
            }
        }
        return inputs
    }

    /// Gives up waiting for the rest of a sequence or a paste.
    public mutating func flush() -> [Input] {
        defer { (pending, pasted) = ([], nil) }
        guard let pasted else { return pending == [0x1B] ? [.key(.escape)] : [] }
        // Terminals send the line breaks of a paste as carriage returns.
        let lines = pasted.replacing([0x0D, 0x0A], with: [0x0A]).map { $0 == 0x0D ? 0x0A : $0 }
        return [.paste(String(decoding: lines, as: UTF8.self))]
    }

    private mutating func take(_ byte: UInt8, into inputs: inout [Input]) {
        if pending == [0x1B], byte != UInt8(ascii: "["), byte != UInt8(ascii: "O") { inputs += flush() }
        if let first = pending.first, first == 0x1B ? byte < 0x20 : !UTF8.isContinuation(byte) { pending = [] }
        pending.append(byte)
        if pending[0] == 0x1B {
            guard isSequenceComplete else { return }
            if let input = sequence() { inputs.append(input) }
        } else if pending[0] >= 0x80 {
            guard pending.count >= min(4, (~pending[0]).leadingZeroBitCount) else { return }
            if let scalar = String(validating: pending, as: UTF8.self)?.unicodeScalars.first {
                inputs.append(.key(.character(scalar)))
            }
        } else if let key = Self.key(byte) {
            inputs.append(.key(key))
        }
        pending = []
    }

    private var isSequenceComplete: Bool {
        guard pending.count > 2, let last = pending.last else { return false }
        // The Linux console's function keys, and the mouse reports of terminals without the SGR form.
        if pending[2] == UInt8(ascii: "[") { return pending.count == 4 }
        if pending[1] == UInt8(ascii: "["), pending[2] == UInt8(ascii: "M") { return pending.count == 6 }
        return last >= 0x40 || pending.count > 64
    }

    private mutating func sequence() -> Input? {
        if pending.count == 6, pending[2] == UInt8(ascii: "M") { return Self.mouse(pending[3...].map { Int($0) - 32 }) }
        let body = String(decoding: pending.dropFirst(2).dropLast(), as: UTF8.self)
        let numbers = body.split { $0 == ";" || $0 == "<" }.compactMap { UInt16($0).map(Int.init) }
        switch (Unicode.Scalar(pending[pending.count - 1]), numbers.first) {
        case _ where body == "[": return nil
        case ("M", _): return body.isEmpty ? .key(.enter) : Self.mouse(numbers)
        case ("A", _): return .key(.up)
        case ("B", _): return .key(.down)
        case ("C", _): return .key(.right)
        case ("D", _): return .key(.left)
        case ("H", _), ("~", 1), ("~", 7): return .key(.home)
        case ("F", _), ("~", 4), ("~", 8): return .key(.end)
        case ("Z", _): return .key(.backTab)
        case ("~", 3): return .key(.delete)
        case ("~", 5): return .key(.pageUp)
        case ("~", 6): return .key(.pageDown)
        case ("~", 200):
            pasted = []
            return nil
        default: return nil
        }
    }

    private static func mouse(_ numbers: [Int]) -> Input? {
        guard numbers.count == 3 else { return nil }
        let point = Point(x: numbers[1] - 1, y: numbers[2] - 1)
        switch numbers[0] & ~0b11100 {
        case 0: return .click(point)
        case 64: return .scroll(-1, at: point)
        case 65: return .scroll(1, at: point)
        default: return nil
        }
    }

    private static func key(_ byte: UInt8) -> Key? {
        switch byte {
        case 0x0D, 0x0A: .enter
        case 0x09: .tab
        case 0x7F, 0x08: .backspace
        case 1...26: .control(Unicode.Scalar(byte + 0x60))
        case 0x20...: .character(Unicode.Scalar(byte))
        default: nil
        }
    }
}
