/// What a request of a `.http` file takes from the replies so far.
///
/// A value that has not come has a stand-in, so that the request can be checked and exported before anything is sent.
struct RepliedValues {
    private(set) var variables: TemplateVariables = TemplateVariables()
    private var lacking: [ReplyReference] = []
    private let answered: [String: Exchanged]

    init(_ references: [ReplyReference], in answered: [String: Exchanged], baseURL: URL? = nil) {
        self.answered = answered
        var values: [String: TemplateVariables.Value] = [:]
        for reference in references {
            if let value = answered[reference.request].flatMap(reference.value) {
                values[reference.variable] = value
            } else if let server = baseURL ?? URL(string: "https://reply.invalid") {
                lacking.append(reference)
                let standIn = Template(literal: reference.isAddress ? "/0" : "0")
                values[reference.variable] = .init(standIn, source: .reply(.address, from: server), isSecret: true)
            }
        }
        variables = TemplateVariables(values)
    }

    /// The names of the requests that have to be sent first, for the stand-ins that `filler` has used.
    /// - Throws: `CallProblems` if a request was answered, and the value is not there.
    func awaited(by filler: TemplateFiller) throws -> [String] {
        let used = lacking.filter {
            filler.used.contains($0.variable) && !(filler.variables[$0.variable]?.isChosen ?? false)
        }
        for absent in used {
            guard let exchange = answered[absent.request] else { continue }
            throw CallProblems("'\(absent.request)' \(absent.lack(in: exchange))")
        }
        return used.map(\.request).unique { $0 }
    }
}
