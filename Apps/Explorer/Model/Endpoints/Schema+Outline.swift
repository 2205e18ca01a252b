import ExplorerCatalog
import ExplorerScreen

extension Schema {
    /// Large APIs link nearly every schema to every other, so an outline stops after this many members.
    private static let outlineLimit: Int = 150

    func line(named name: String, isRequired: Bool, indent: Int) -> Line {
        Line(String(repeating: " ", count: indent) + name, .key) + Line(isRequired ? "*" : "", .bad)
            + Line(summary == "any" ? "" : " " + summary + (isNullable ? ", nullable" : ""), .faint)
    }

    /// The choices and the default, if there are any.
    func notes(indent: Int) -> [Line] {
        let all = choices.isEmpty ? items?.choices ?? [] : choices
        let shown = all.prefix(12).map { $0.scalarText ?? $0.text() } + (all.count > 12 ? ["…"] : [])
        let fallback = defaultValue.map { Line("default ", .faint) + $0.preview(width: 60) }
        let line = Line.dotted([Line(shown.joined(separator: " | "), .string), fallback])
        return line.spans.isEmpty ? [] : [Line(String(repeating: " ", count: indent)) + line]
    }

    /// The members, with those of each named schema only once. The top level is always complete.
    func outline(indent: Int, isRequest: Bool) -> [Line] {
        var lines =
            kind == .object && name == nil ? [] : [Line(String(repeating: " ", count: indent) + summary, .faint)]
        var seen: Set<String> = []
        func add(_ outer: Schema, depth: Int) {
            let schema = outer.kind == .array ? outer.items ?? outer : outer
            guard depth < 4, lines.count < Self.outlineLimit, schema.id.map({ seen.insert($0).inserted }) ?? true else {
                return
            }
            let margin = indent + 2 * depth
            for property in schema.properties
            where !(isRequest ? property.schema.isReadOnly : property.schema.isWriteOnly) {
                guard depth == 0 || lines.count < Self.outlineLimit else {
                    return lines.append(Line(String(repeating: " ", count: margin) + "…", .faint))
                }
                lines.append(
                    property.schema.line(named: property.name, isRequired: property.isRequired, indent: margin))
                lines += property.schema.notes(indent: margin + 2)
                add(property.schema, depth: depth + 1)
            }
            for alternative in depth == 0 ? schema.alternatives.prefix(20) : [] {
                lines.append(Line(String(repeating: " ", count: margin) + "or " + alternative.summary, .faint))
                add(alternative, depth: 1)
            }
        }
        add(self, depth: 0)
        return lines
    }
}
