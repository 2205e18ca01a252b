import Libretto

extension NetworkResponse {
    /// The status and the headers, a line each.
    var headText: String { "HTTP \(status)\n" + headers.map { "\($0.name): \($0.value)\n" }.joined() }
}

extension Invocation {
    /// What `-i` prints before a body.
    func printHeadIfAsked(of response: NetworkResponse) throws {
        if has(.include) { try OutputFile.write(response.headText + "\n", to: nil) }
    }
}
