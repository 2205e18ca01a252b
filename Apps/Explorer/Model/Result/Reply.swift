import Libretto

/// One body, parsed and searched for items away from the screen's thread.
struct Reply: Sendable {
    let body: Data
    var response: NetworkResponse?
    var json: JSON?
    var page: Page<JSON>?
    /// Nil unless the body is a list.
    var items: [JSON]?
    var next: PaginationRequest<JSON>?
    var previous: PaginationRequest<JSON>?
    var total: Int?
    /// How the list is paged, in a few words.
    var style: String?
    /// Why this counts as a failure.
    var error: (any Error)?
    /// Something to know that is short of a failure.
    var remark: String?

    /// Some APIs send rows as arrays, with their titles beside them.
    var columnNames: [String] { json?["columns"].elements.compactMap { $0.string ?? $0["name"].string } ?? [] }

    /// A part of another reply.
    init(_ json: JSON) {
        body = json.encoded(indented: true)
        self.json = json
    }

    /// What a command wrote: JSON, JSON Lines or any text.
    init(output: Data) {
        body = output
        json = try? JSON(parsing: output)
        items = json?.array
        guard json == nil else { return }
        let values = try? output.lazy.split(separator: 0x0A).map { try JSON(parsing: Data($0)) }
        if values?.isEmpty == false { items = values }
    }

    init(_ page: Page<JSON>, of request: PaginationRequest<JSON>) {
        (body, response, total) = (page.response.body, page.response, page.total)
        json = body.isEmpty ? nil : page.body
        items = page.collectionKeyPath != nil || page.next != nil ? page.elements : nil
        self.page = items == nil ? nil : page
        next = page.next.map(request.with(marker:))
        previous = page.previous.map(request.with(marker:))
        style = next == nil && previous == nil ? nil : page.style.description
    }

    /// The response to a form, whatever its status and type.
    init(_ response: NetworkResponse, to request: PaginationRequest<JSON>, client: NetworkClient) {
        let failure: any Error
        do {
            self.init(try client.page(request, from: response), of: request)
            return
        } catch {
            failure = error
        }
        self.init(unpaged: response)
        let reported = failure as? NetworkError
        let claimsJSON = response.headers.mediaType.map { $0.hasSuffix("/json") || $0.hasSuffix("+json") } == true
        if !response.isSuccess || (json == nil && claimsJSON) {
            error = failure
        } else if reported?.kind == .rejected {
            remark = [reported?.reason, reported?.serverMessage].compactMap { $0 }.joined(separator: " ")
        } else if json != nil,
            request.collectionKeyPath != nil || (reported?.cause as? PagingError)?.kind != .itemsNotFound
        {
            remark = Failure.words(for: failure)
        }
    }

    private init(unpaged response: NetworkResponse) {
        (body, self.response) = (response.body, response)
        json = body.isEmpty ? nil : try? response.decode(JSON.self)
    }
}
