import LibrettoPlumbing

/// Makes the messages of a WebSocket from what was given or saved as a call's body.
struct MessagePlanner {
    private(set) var filler: TemplateFiller
    private(set) var problems: [CallProblems.Problem] = []
    private(set) var notes: [String] = []
    private let spec: CallSpec
    private let typed: TypedValues

    init(spec: CallSpec, typed: TypedValues, filler: TemplateFiller) {
        self.spec = spec
        self.typed = typed
        self.filler = filler
    }

    /// It is empty if the body has a problem.
    mutating func script(method: HTTPMethod, savedBody: RequestPlan.Body?) -> SocketScript {
        if method != .get, method != .webSocket {
            problems.append(.init("A WebSocket is opened with GET, and not with \(method).", at: .method))
        }
        do {
            try checkHasNoFields()
            guard spec.messages.isEmpty else { return SocketScript(spec.messages.map { .send(SpannedText(data: $0)) }) }
            let script = try cut(savedBody)
            if script.messages.contains(where: { $0.text.hasPrefix("{") && $0.json == nil }) {
                notes.append("A message is not valid JSON. It was sent as it is.")
            }
            return script
        } catch {
            problems.append(.init("\(error)", at: .body))
            return SocketScript()
        }
    }

    private func checkHasNoFields() throws {
        let places = typed.additions.map(\.place) + typed.values.map(\.field.parameter.place)
        guard spec.parts.isEmpty, !places.contains(.body) else {
            throw UsageError("A WebSocket takes whole messages, and no fields or parts.")
        }
    }

    private mutating func cut(_ savedBody: RequestPlan.Body?) throws -> SocketScript {
        switch (spec.body, savedBody) {
        case (.text(let text), _): return try SocketScript(cutting: text) { filler.fill(message: typed.template($0)) }
        case (nil, .text(let text)) where spec.usesPresets:
            return try SocketScript(cutting: text.text) { filler.fill(message: Template(saved: $0)) }
        case (nil, nil), (nil, .text): return SocketScript()
        default:
            throw UsageError("The messages of a WebSocket are text. A .http file reads them from a file by <@ FILE.")
        }
    }
}
