import ExplorerDemo
import ExplorerExport
import Libretto

/// The demo API without the explorer.
enum DemoCommand {
    /// Serves until the process is interrupted.
    static func serve(_ invocation: Invocation) async throws {
        let demo = try DemoServer(port: invocation.port)
        defer { demo.stop() }
        try Console.output.write("\(demo.url.absoluteString)\n")
        if Console.errors.isTerminal { Console.note("The demo API is described at /openapi.json. Ctrl-C stops it.") }
        while !Task.isCancelled { try? await Task.sleep(for: .seconds(86400)) }
    }

    /// What plain `libretto` does where there is no terminal to explore in.
    static func printSample(_ invocation: Invocation) async throws {
        guard invocation.source == nil else {
            throw Failure.usage("The explorer needs a terminal. Without one, use libretto endpoints, get or call.")
        }
        let demo = try DemoServer()
        defer { demo.stop() }
        let route = BasicRequest(url: demo.url.appending(path: "stations"), parameters: ["per_page": 10])
        let page = try await invocation.client.page(invocation.listRequest(for: route))
        let total = page.total.map { " of \($0)" } ?? ""
        Console.note(
            "There is no terminal for the explorer, so here are \(page.elements.count)\(total) stations from the demo API."
        )
        let writer = ItemWriter(format: .jsonLines, output: Console.output.write)
        try writer.write(page.elements)
        try writer.finish()
    }
}
