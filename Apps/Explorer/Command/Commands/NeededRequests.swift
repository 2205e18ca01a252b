import ExplorerCatalog
import ExplorerSession
import Libretto

/// For `call`: sends the requests of a `.http` file whose replies another one needs, each once.
struct NeededRequests {
    let file: Catalog
    let secrets: SecretLedger?

    /// Gives `spec` without the values that were only for the other requests.
    /// - Parameter isTrial: Whether to check the requests, and send none.
    func send(for spec: CallSpec, in session: inout Session, isTrial: Bool) async throws -> CallSpec {
        var own = spec
        let others = spec.endpoint.map(file.endpoints(neededBy:)) ?? []
        own.values.removeAll { value in
            !Self.has(variable: value.key.name, spec.endpoint)
                && others.contains { Self.has(variable: value.key.name, $0) }
                && !(spec.endpoint.map { RequestDraft($0).fields } ?? []).contains { $0.key == value.key.name }
        }
        let specOf = { (endpoint: Endpoint) in
            var needed = CallSpec(.operation(endpoint))
            needed.values = spec.values.filter { Self.has(variable: $0.key.name, endpoint) }.map {
                (.parameter(.variable, $0.key.name), $0.text)
            }
            return needed
        }
        var checked: Set<String> = []
        var unchecked = [own]
        while let next = unchecked.popLast() {
            let awaited = try prepare(next, in: session).awaited.filter { checked.insert($0).inserted }
            unchecked += awaited.compactMap(file.endpoint(givingValuesAs:)).map(specOf)
        }
        var pending = isTrial ? [] : [own]
        while let next = pending.last {
            let call = try prepare(next, in: session)
            secrets?.learn(from: call)
            if let needed = file.endpoint(awaitedBy: call) {
                pending.append(specOf(needed))
                continue
            }
            pending.removeLast()
            if !pending.isEmpty { try await send(call, in: &session) }
        }
        return own
    }

    private static func has(variable name: String, _ endpoint: Endpoint?) -> Bool {
        endpoint?.parameters.contains { endpoint?.template?.variable(for: $0) == name } ?? false
    }

    private func prepare(_ spec: CallSpec, in session: Session) throws -> PreparedCall {
        do { return try session.prepare(spec) } catch {
            throw UsageError("\(spec.endpoint?.template?.source?.place ?? ""): \(Diagnosis.reason(for: error))")
        }
    }

    private func send(_ call: PreparedCall, in session: inout Session) async throws {
        let name = call.spec.endpoint?.operationID ?? ""
        for guess in call.guesses { Console.report(["\(name): \(guess)"]) }
        do {
            let response = try await session.response(to: call)
            secrets?.learn(from: call, response: response)
            secrets?.releaseLog()
            if response.status >= 400, let error = response.error { throw error }
            session.remember(response, to: call)
            Console.report(["Sent '\(name)' first: \(response.status)."])
        } catch let error as NetworkError {
            var report = ErrorReport(error, of: call)
            report.lines =
                ["'\(name)' had to be sent first, and failed."] + report.lines.map { secrets?.masking($0) ?? $0 }
            throw report
        }
    }
}
