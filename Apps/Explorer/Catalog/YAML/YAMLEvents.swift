import CYAML

/// The bridge to libyaml, which only tokenizes: tags, aliases and merges are resolved by `YAMLTree`.
enum YAMLEvents {
    static func read(_ source: YAMLSource, into tree: inout YAMLTree) throws {
        // libyaml keeps a pointer to the parser inside the parser, so it must not move.
        let parser = UnsafeMutablePointer<yaml_parser_t>.allocate(capacity: 1)
        defer { parser.deallocate() }
        guard yaml_parser_initialize(parser) == 1 else { throw YAMLError(problem: "out of memory", line: 0, column: 0) }
        defer { yaml_parser_delete(parser) }
        try source.bytes.withUnsafeBufferPointer { bytes in
            yaml_parser_set_input_string(parser, bytes.baseAddress, bytes.count)
            yaml_parser_set_encoding(parser, YAML_UTF8_ENCODING)
            var event = yaml_event_t()
            while true {
                guard yaml_parser_parse(parser, &event) == 1 else { throw error(of: parser.pointee, in: source.bytes) }
                defer { yaml_event_delete(&event) }
                if event.type == YAML_STREAM_END_EVENT { return }
                do {
                    try add(event, from: source, to: &tree)
                } catch let failure as YAMLTree.Unrepresentable {
                    throw YAMLError(
                        problem: failure.problem, line: event.start_mark.line, column: event.start_mark.column)
                }
            }
        }
    }

    private static func add(_ event: yaml_event_t, from source: YAMLSource, to tree: inout YAMLTree) throws {
        switch event.type {
        case YAML_SCALAR_EVENT:
            let scalar = event.data.scalar
            let isPlain = scalar.style == YAML_PLAIN_SCALAR_STYLE
            let isTyped = string(scalar.tag).map(YAMLScalar.typedTags.contains) ?? isPlain
            let text = UnsafeBufferPointer(start: scalar.value, count: scalar.length)
            if source.hasStandIns {
                try source.restored(Array(text)).withUnsafeBufferPointer {
                    try tree.add(scalar: $0, isTyped: isTyped, anchor: string(scalar.anchor))
                }
            } else {
                try tree.add(scalar: text, isTyped: isTyped, anchor: string(scalar.anchor))
            }
        case YAML_ALIAS_EVENT: try tree.add(alias: string(event.data.alias.anchor) ?? "")
        case YAML_SEQUENCE_START_EVENT: try tree.open(.sequence, anchor: string(event.data.sequence_start.anchor))
        case YAML_MAPPING_START_EVENT: try tree.open(.mapping, anchor: string(event.data.mapping_start.anchor))
        case YAML_SEQUENCE_END_EVENT, YAML_MAPPING_END_EVENT: try tree.close()
        default: break
        }
    }

    private static func string(_ text: UnsafeMutablePointer<UInt8>?) -> String? { text.map { String(cString: $0) } }

    private static func error(of parser: yaml_parser_t, in bytes: [UInt8]) -> YAMLError {
        let problem = parser.problem.map { String(cString: $0) } ?? "out of memory"
        guard parser.error == YAML_READER_ERROR else {
            let mark = parser.problem_mark
            return YAMLError(
                problem: problem, line: mark.line, column: mark.column, contextLine: parser.context_mark.line)
        }
        let before = bytes.prefix(parser.problem_offset)
        return YAMLError(
            problem: problem.contains("control") ? problem : "the bytes are not UTF-8",
            line: before.count { $0 == UInt8(ascii: "\n") },
            column: before.reversed().prefix { $0 != UInt8(ascii: "\n") }.count { !UTF8.isContinuation($0) })
    }
}
