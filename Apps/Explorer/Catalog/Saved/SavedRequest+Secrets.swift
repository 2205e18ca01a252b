import LibrettoPlumbing

extension SavedRequest {
    /// The variables of the process's environment that its file puts into it.
    public var processVariables: [String] {
        let names = allVariables.compactMap { name -> String? in
            if case .process(let variable) = variables[name]?.source { variable } else { nil }
        }
        return names.unique { $0 }
    }

    /// The origin that its file, the user and the replies give it, if they do.
    public func origin(given typed: TemplateVariables, exchanges: [String: Exchanged]) -> String? {
        let replied = RepliedValues(references, in: exchanges).variables
        var filler = TemplateFiller(
            variables: variables.overridden(by: replied).overridden(by: typed), environment: [:])
        let server = filler.fill(plan.server, in: .server).text
        return filler.faults.isEmpty ? TypedAddress.url(server)?.origin : nil
    }

    /// A secret that is kept together with a server is for that server, and does not go to a profile's.
    public func reasonToWithhold(
        _ secret: Template, named name: String, among variables: TemplateVariables, in context: CallContext
    ) -> String? {
        guard let profile = context.profileName, let base = context.baseURL, let keeper = variables.keeper(of: secret)
        else { return nil }
        let own = keeper == variables.keeper(of: plan.server) ? apiServer?.url : nil
        let servers = own.map { [$0] } ?? (keeper == .environment ? variables.serversOfEnvironment : [])
        guard let server = servers.first, !servers.contains(where: { $0.origin == base.origin }) else { return nil }
        let shown = own == nil ? server.origin : CallSecrets().masking(address: apiServer?.address ?? "")
        return "The \(name) was saved for \(shown), and is not sent to @\(profile). "
            + "Give another with NAME=VALUE or -H, or name the server with --base URL."
    }
}
