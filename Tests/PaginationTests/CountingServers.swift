import Libretto

/// APIs that send no marker.
let countingServers: [ListServer] = [
    ListServer("Stripe", "/v1/customers", style: "last id (starting_after)") {
        let s = $0.offset("starting_after")
        return ok(#"{"object":"list","url":"/v1/customers","has_more":\#(s.hasMore),"data":\#(s.items)}"#)
    },
    ListServer("A flag and ids, under another name", "/v1/files", style: "last id (after)") {
        let s = $0.offset("after")
        return ok(#"{"has_more":\#(s.hasMore),"data":\#(s.items)}"#)
    },
    ListServer("Jira", "/search?maxResults=100", style: "offset (startAt)") {
        let s = $0.offset("startAt")
        return ok(#"{"expand":"names","startAt":\#(s.start),"maxResults":10,"total":\#(s.total),"issues":\#(s.items)}"#)
    },
    ListServer("Jira without a total", "/board", style: "offset (startAt)") {
        let s = $0.offset("startAt")
        return ok(#"{"startAt":\#(s.start),"maxResults":10,"isLast":\#(!s.hasMore),"values":\#(s.items)}"#)
    },
    ListServer("Spring Page", "/people", style: "page number (page)") {
        let s = $0.page("page", first: 0)
        let pageable = #"{"pageNumber":\#(s.number - 1),"offset":\#(s.start),"sort":{"sorted":false}}"#
        return ok(
            #"{"content":\#(s.items),"pageable":\#(pageable),"last":\#(!s.hasMore),"first":\#(s.start == 0),"totalPages":\#(s.pages),"totalElements":\#(s.total),"number":\#(s.number - 1)}"#
        )
    },
    ListServer("FastAPI pages", "/users", style: "page number (page)") {
        let s = $0.page("page")
        return ok(#"{"items":\#(s.items),"total":\#(s.total),"page":\#(s.number),"size":10,"pages":\#(s.pages)}"#)
    },
    ListServer("FastAPI offsets", "/users", style: "offset (offset)") {
        let s = $0.offset("offset")
        return ok(#"{"items":\#(s.items),"total":\#(s.total),"limit":10,"offset":\#(s.start)}"#)
    },
    ListServer("SCIM, from 1", "/Users", style: "offset (startIndex)") {
        let s = $0.slice(from: ($0["startIndex"].flatMap { Int($0) } ?? 1) - 1)
        return ok(#"{"schemas":["x"],"totalResults":\#(s.total),"startIndex":\#(s.start + 1),"Resources":\#(s.items)}"#)
    },
    ListServer("A bare array that ends with a 404", "/rows?page=1&per_page=50", style: "page number (page)") {
        let s = $0.page("page")
        return s.ids.isEmpty && s.start > 0 ? ok("{}", status: 404) : ok(s.items)
    },
    ListServer("A bare array from page 0", "/rows?page=0", style: "page number (page)") {
        ok($0.page("page", first: 0).items)
    },
    ListServer("A total header, from page 0", "/rows", style: "page number (page)") {
        ok($0.page("page", first: 0).items, ["X-Total-Count": "\($0.total)"])
    },
    ListServer("A total header, from page 1", "/rows", style: "page number (page)") {
        ok($0.page("page").items, ["X-Total-Count": "\($0.total)"])
    },
    ListServer("A count of pages alone, from page 0", "/rows", style: "page number (page)") {
        let s = $0.page("page", first: 0)
        return ok(#"{"data":\#(s.items),"total_pages":\#(s.pages)}"#)
    },
    ListServer("A count of pages alone, from page 1", "/rows", style: "page number (page)") {
        let s = $0.page("page")
        return ok(#"{"data":\#(s.items),"total_pages":\#(s.pages)}"#)
    },
    ListServer("An echo that counts from 0 for pages from 1", "/rows", style: "page number (page)") {
        let s = $0.page("page")
        return ok(#"{"content":\#(s.items),"number":\#(s.number - 1),"totalPages":\#(s.pages)}"#)
    },
    ListServer("Content-Range", "/rows", style: "offset (offset)") {
        let s = $0.offset("offset")
        return ok(s.items, ["Content-Range": "\(s.start)-\(s.end - 1)/\(s.total)"])
    },
    ListServer("A full page", "/rows?limit=10", style: "offset (skip)") { ok($0.offset("skip").items) },
    ListServer("An offset in the body", "/query", body: #"{"offset":0}"#, style: "offset (offset in the body)") {
        ok(#"{"hits":\#($0.slice(from: $0.body["offset"].int ?? 0).items)}"#)
    },
]
