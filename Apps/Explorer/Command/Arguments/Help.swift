/// What `--help` prints.
enum Help {
    static var text: String {
        """
        Explore an HTTP API, page through its results, and leave with Swift.

        Usage:
          libretto                     The explorer, on the built-in demo API
          libretto SOURCE              The explorer, on a description or a JSON URL
          libretto endpoints SOURCE [WORD…]
                                       List the operations, or those that match
          libretto get URL             Print a body; also post, put, patch, delete, head
          libretto call SOURCE OPERATION [NAME=VALUE…]
                                       Send one operation; --help lists its values
          libretto run FILE… [NAME=VALUE…]
                                       Run .http files or collections as tests
          libretto swift SOURCE OPERATION…
                                       Print routes and their models as one Swift file
          libretto swift SOURCE --package DIR --name MODULE [OPERATION…]
                                       Write a Swift package for the API
          libretto add NAME SOURCE     Find an API's description, and call it @NAME
          libretto login @NAME         Sign in, and stay so; logout forgets it
          libretto profiles            List the names
          libretto demo [--port N]     Serve the demo API and print its URL

        SOURCE is an OpenAPI, Swagger or Postman description, as a file or a URL,
        or a GraphQL endpoint or schema, whose fields are the OPERATIONs.
        A .http file and @NAME are SOURCEs too. @NAME/path is a URL on its server.
        get ws://… prints a WebSocket's messages, and sends -d and its input's lines.
        OPERATION is an operationId or 'GET /path'. PATH is dotted, /a/b or $.a.b.

        Options:
        \(Option.allCases.map(line).joined(separator: "\n"))

        Exit status: 0 success, 1 failure without an HTTP status, 2 wrong usage,
        4 for a 4xx, 5 for a 5xx. In the explorer, ? lists the keys.

        """
    }

    private static func line(_ option: Option) -> String {
        let (value, text) = option.summary
        let name = (option.letter.map { "-\($0), " } ?? "") + "--" + option.rawValue + (value.map { " " + $0 } ?? "")
        return "  " + name + String(repeating: " ", count: max(1, 27 - name.count)) + " " + text
    }
}
