/// How far the scripts of a call have come, and what they have made of it.
public struct ScriptStage: Sendable {
    /// Whether those before the request have run.
    public enum Progress: Sendable {
        /// They will not be run, so the request lacks them.
        case leftOut
        /// They will be. Until then the call holds stand-ins for what they may set, and cannot be sent.
        case pending
        case done
    }

    /// What the other requests of a run do for this one's variables.
    public struct PlaceInRun: Sendable {
        /// Those that a script above it sets by name.
        let setEarlier: Set<String>
        /// Those that any script may have set by the time that it is sent.
        let promised: Set<String>

        /// Of `names`, which are the request's.
        public init(_ names: [String], earlier: ScriptMentions.Names, possible: ScriptMentions.Names) {
            setEarlier = Set(names.filter(earlier.names.contains))
            promised = Set(names.filter { earlier.contains($0) || possible.contains($0) })
        }
    }

    /// Whether those before the request have run.
    public var progress: Progress = .leftOut
    /// Set in a run. Elsewhere a request that signs in is sent first, if that is needed.
    public var run: PlaceInRun?
    /// The request as a script has changed it.
    public var changed: Endpoint?
    /// If a script has made this call, the call that the script belongs to.
    public var sender: Endpoint?
    /// Whether that call is for another server, which a base URL does not replace.
    public var keepsServer: Bool = false
    /// The secrets that its scripts have read, and may have put anywhere in it.
    public var secrets: [Secret] = []

    /// For a call whose scripts are left out.
    public init() {}
}

extension CallSpec {
    /// The call of the request that a script has changed. A value that the user has edited stays.
    public var asScriptsLeftIt: CallSpec {
        guard let written = endpoint, let changed = scripts.changed else { return self }
        var spec = self
        spec.target = .operation(changed)
        // A form holds a copy of each saved value.
        guard !usesPresets else { return spec }
        let (old, new) = (Self.presets(of: written), Self.presets(of: changed))
        for key in (written.fields + changed.fields).map(\.fieldKey).unique(by: { $0 }) where old[key] != new[key] {
            guard values.last(where: { $0.key == key })?.text == old[key] else { continue }
            spec.values.removeAll { $0.key == key }
            if let text = new[key] { spec.values.append((key, text)) }
        }
        let text: String? = if case .text(let text) = body { text } else { nil }
        if body == nil || text != nil, text == old[.body] { spec.body = new[.body].map(Body.text) }
        return spec
    }

    private static func presets(of endpoint: Endpoint) -> [FieldKey: String] {
        let texts = endpoint.fields.map { ($0.fieldKey, $0.presetText) } + [(.body, endpoint.bodies.first?.preset)]
        return Dictionary(texts) { first, _ in first }.compactMapValues { $0.map { Template.literal($0) } }
            .filter { !$0.value.isEmpty }
    }
}
