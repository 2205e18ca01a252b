import LibrettoCore

extension DecodingSession {
    func bool(_ node: UnsafePointer<Node>) throws -> Bool {
        let tag = node.pointee.tag
        guard tag == .true || tag == .false else { throw notBool(node) }
        return tag == .true
    }

    func string(_ node: UnsafePointer<Node>) throws -> String {
        guard node.pointee.tag == .string else { throw mismatch(String.self, at: node) }
        guard node.pointee.flags & Node.Flag.loneSurrogate == 0 else {
            throw invalid(DecodingError.loneSurrogate, at: node)
        }
        return node.pointee.string(in: source)
    }

    func integer<Integer: FixedWidthInteger>(_ node: UnsafePointer<Node>) throws -> Integer {
        try number(node) { Numbers.integer($0) }
    }

    func double(_ node: UnsafePointer<Node>) throws -> Double {
        node.pointee.tag == .string ? try nonFinite(node) : try number(node, Numbers.double)
    }

    func float(_ node: UnsafePointer<Node>) throws -> Float {
        node.pointee.tag == .string ? try nonFinite(node) : try number(node, Numbers.float)
    }

    func decimal(_ node: UnsafePointer<Node>) throws -> Decimal { try number(node, Numbers.decimal) }

    func url(_ node: UnsafePointer<Node>) throws -> URL {
        guard let url = URL(string: try string(node)) else { throw invalid(DecodingError.notURL, at: node) }
        return url
    }

    func date(_ node: UnsafePointer<Node>) throws -> Date {
        switch parser.dateDecodingStrategy {
        case .iso8601:
            guard node.pointee.tag == .string else { throw mismatch(String.self, "a date in a string", at: node) }
            guard let date = node.pointee.withUTF8(in: source, RFC3339.date) else {
                throw invalid(RFC3339.expectation, at: node)
            }
            return date
        case .deferredToDate: return try Date(from: IndexDecoder(session: self, node: node))
        case .secondsSince1970: return Date(timeIntervalSince1970: try double(node))
        case .millisecondsSince1970: return Date(timeIntervalSince1970: try double(node) / 1000)
        case .custom(let decode): return try decode(IndexDecoder(session: self, node: node))
        #if !canImport(FoundationEssentials)
        case .formatted(let formatter):
            guard let date = formatter.date(from: try string(node)) else {
                throw invalid("Expected a date in the formatter's format.", at: node)
            }
            return date
        #endif
        @unknown default: throw invalid("FastJSONParser does not know this date strategy.", at: node)
        }
    }

    func data(_ node: UnsafePointer<Node>) throws -> Data {
        switch parser.dataDecodingStrategy {
        case .base64:
            guard let data = Data(base64Encoded: try string(node)) else {
                throw invalid(DecodingError.notBase64, at: node)
            }
            return data
        case .deferredToData: return try Data(from: IndexDecoder(session: self, node: node))
        case .custom(let decode): return try decode(IndexDecoder(session: self, node: node))
        @unknown default: throw invalid("FastJSONParser does not know this data strategy.", at: node)
        }
    }

    /// `JSONDecoder` reports `null` as a missing value for every type but this one.
    @inline(never)
    private func notBool(_ node: UnsafePointer<Node>) -> any Error {
        let error = mismatch(Bool.self, at: node)
        guard case DecodingError.valueNotFound(_, let context) = error else { return error }
        return DecodingError.typeMismatch(Bool.self, context)
    }

    @inline(__always)
    private func number<Value>(_ node: UnsafePointer<Node>, _ convert: (Bytes) -> Value?) throws -> Value {
        guard node.pointee.tag == .number else { throw mismatch(Value.self, at: node) }
        guard let value = convert(node.pointee.text(in: source)) else {
            throw invalid(DecodingError.unfit(Value.self), at: node)
        }
        return value
    }

    private func nonFinite<Real: BinaryFloatingPoint>(_ node: UnsafePointer<Node>) throws -> Real {
        if case .convertFromString(let positive, let negative, let nan) = parser.nonConformingFloatDecodingStrategy {
            switch try string(node) {
            case positive: return .infinity
            case negative: return -.infinity
            case nan: return .nan
            default: break
            }
        }
        throw mismatch(Real.self, at: node)
    }
}
