import ExplorerSession
import Libretto
import LibrettoPlumbing

/// Reads a call to a plain URL as a route.
struct CallReader {
    let models: Models

    /// The call's credentials go to `client`, and the rest become properties and constants.
    func read(
        _ call: PreparedCall, into route: inout RouteCode, client: inout ClientCode, variables: inout SecretVariables
    ) throws {
        let request = try call.requestWithKeys()
        let address = AddressParts(request.url)
        var seen: Set<String> = ["content-length"]
        // In the order written, which decides how variables of the same name are numbered.
        let names = call.request.headers.map(\.name) + request.headers.map(\.name) + ["Authorization"]
        for name in names where seen.insert(name.lowercased()).inserted {
            if name.equalsIgnoringASCIICase("Authorization") {
                if let authorization = call.authorization { client.add(authorization, variables: &variables) }
                continue
            }
            let value = request.headers.values(for: name).joined(separator: name.lowercased() == "cookie" ? "; " : ", ")
            if variables.secrets.isSecret(value, named: name, in: .header) {
                client.add(variables.variable(for: name, holding: value), key: name, in: .header)
            } else {
                route.headers.entries.append((name, value.literal))
            }
        }
        let pairs = client.takeSecrets(from: address, variables: &variables)
        for (key, values) in Self.grouped(pairs) {
            let literals = values.map(\.literal).joined(separator: ", ")
            let property =
                values.count == 1
                ? route.addProperty(key, .string, suffix: "Parameter", initial: literals)
                : route.addProperty(key, .array(.string), suffix: "Parameter", initial: "[\(literals)]")
            route.query.entries.append((key, property))
        }
        let valueless = pairs.filter { $0.value == nil && !$0.written.isEmpty }.map(\.written).joined(separator: "&")
        let fixedQuery = variables.pieces(of: valueless.isEmpty ? "" : "?" + valueless)
        route.path = Self.pathLiteral(variables.pieces(ofPath: address.path) + fixedQuery, variables: &variables)
        if let body = request.body { try add(body, type: request.headers.mediaType, to: &route) }
    }

    /// `RoutePath` escapes what is put into it, so each secret is read as it is.
    private static func pathLiteral(_ pieces: [SecretVariables.Piece], variables: inout SecretVariables) -> String {
        pieces.map { piece in
            switch piece {
            case .text(let text): return text.escapedForLiteral
            case .secret(let secret, _):
                let variable = variables.variable(for: secret.name, holding: secret.value)
                return "\\(ProcessInfo.processInfo.environment[\(variable.literal)] ?? \"\")"
            }
        }.joined()
    }

    private func add(_ body: RequestBody, type: String?, to route: inout RouteCode) throws {
        guard let text = body.data.flatMap({ String(validating: $0, as: UTF8.self) }) else {
            guard body.pieces.count == 1, body.isReplayable else {
                throw ExportError("This body is a stream, which code cannot repeat. Send it from a file.")
            }
            let sample = body.pieces[0].file.map { JSON($0.path) }
            return route.addBody(.file, sample: sample, encoding: .encoding("RawEncoding"))
        }
        let isLabelledForm = type == "application/x-www-form-urlencoded"
        let pairs = isLabelledForm ? AddressParts.pairs(in: text) : []
        if let json = try? JSON(parsing: text), json.kind == .object || json.kind == .array {
            let shape = SampleReader(models).shape(inferredFrom: [json], named: route.name + " Body", as: .request)
            route.addBody(
                shape, sample: json, encoding: isLabelledForm ? .encoding("JSONEncoding") : route.jsonEncoding)
        } else if isLabelledForm, pairs.allSatisfy({ $0.value != nil }) {
            for (key, values) in Self.grouped(pairs) {
                let sample = values.count == 1 ? JSON(values[0]) : JSON(values.map { JSON($0) })
                let shape: Shape = values.count == 1 ? .string : .array(.string)
                let property = route.addProperty(key, shape, suffix: "Field", sample: sample)
                route.form.entries.append((key, property))
            }
            route.settings.append(.encoding("FormEncoding"))
        } else {
            route.addBody(.data, sample: JSON(text), encoding: nil)
        }
    }

    private static func grouped(_ pairs: [AddressParts.Pair]) -> [(key: String, values: [String])] {
        let values = Dictionary(grouping: pairs, by: \.name).mapValues { $0.compactMap(\.value) }
        return pairs.filter { $0.value != nil }.unique(by: \.name).map {
            ($0.name, values[$0.name] ?? [])
        }
    }
}
