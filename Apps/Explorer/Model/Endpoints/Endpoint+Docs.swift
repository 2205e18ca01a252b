import ExplorerCatalog
import ExplorerScreen

extension Catalog {
    var docLines: [Line] {
        [Line(title, .heading) + Line(" \(version)", .faint), Line(format, .faint)] + Prose.paragraphs(docs)
            + (servers.isEmpty ? [] : ["", Line("Servers", .heading)] + servers.map { Line("  " + $0.address) })
    }
}

extension Endpoint {
    var title: Line { Line(method.rawValue, .method(method.rawValue).bold) + Line(" \(path)", .heading) }

    var docLines: [Line] {
        var lines = [title] + (summary.isEmpty ? [] : [Line(Prose.sentence(summary))])
        if let operationID, !operationID.isEmpty, operationID != summary, graphQL == nil {
            lines.append(Line(operationID, .faint))
        }
        if isDeprecated { lines.append(Line("Deprecated", .warning.bold)) }
        if Prose.sentence(docs) != Prose.sentence(summary) { lines += Prose.paragraphs(docs) }
        func section(_ name: String, _ body: [Line]) { lines += body.isEmpty ? [] : ["", Line(name, .heading)] + body }
        if let graphQL {
            let arguments = parameters.flatMap { parameter in
                [parameter.schema.line(named: parameter.name, isRequired: parameter.isRequired, indent: 2)]
                    + parameter.schema.notes(indent: 4) + Prose.lines(parameter.docs, indent: 4)
            }
            let query = (try? GraphQLQuery(graphQL))?.text.pieces(between: "\n").prefix(2000) ?? []
            section("Arguments", arguments)
            section("Result", [Line("  " + graphQL.resultTypeName)])
            section("Query", query.map { Line("  " + $0) })
            return lines
        }
        let ways = security.map { $0.isEmpty ? "none" : $0.map(\.name).joined(separator: " and ") }
        section("Authentication", ways.isEmpty ? [] : [Line("  " + ways.joined(separator: ", or "))])
        section(
            "Parameters",
            parameters.flatMap { parameter in
                let head = parameter.schema.line(named: parameter.name, isRequired: parameter.isRequired, indent: 2)
                return [head + Line(" in \(parameter.place.rawValue)", .faint)] + parameter.schema.notes(indent: 4)
                    + Prose.lines(parameter.docs, indent: 4)
            })
        if let body = bodies.first {
            let types = Line("  " + bodies.map(\.mediaType).joined(separator: ", "), .faint)
            section(requiresBody ? "Body" : "Body, optional", [types] + body.schema.outline(indent: 2, isRequest: true))
        }
        let success = success?.status
        section(
            "Responses",
            responses.flatMap { response in
                let status = Line("  " + response.status, response.status.hasPrefix("2") ? .good.bold : .warning.bold)
                let head = status + " \(response.docs.prefix(300).prefix { !$0.isNewline })"
                return [head]
                    + (response.status == success ? response.schema?.outline(indent: 4, isRequest: false) ?? [] : [])
            })
        return lines
    }
}
