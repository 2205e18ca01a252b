import Libretto

/// APIs that send an address or a cursor.
let linkServers: [ListServer] = [
    ListServer("GitHub", "/repos/a/b/issues", style: "Link header") {
        let s = $0.page("page")
        let next = s.ifMore(#"<https://api.test/repositories/7/issues?page=\#(s.number + 1)>; rel="next", "#)
        if s.total == 0 { return ok("", status: 204) }
        return ok(s.items, s.pages > 1 ? ["Link": next + #"<https://api.test/x?page=1>; rel="first""#] : [:])
    },
    ListServer("GitHub search", "/search/code", style: "Link header") {
        let s = $0.page("page")
        let body = #"{"total_count":\#(s.total),"incomplete_results":false,"items":\#(s.items)}"#
        return ok(body, s.hasMore ? ["Link": "</search/code?page=\(s.number + 1)>; rel=next"] : [:])
    },
    ListServer("GitLab keyset", "/projects?pagination=keyset", style: "Link header") {
        let s = $0.offset("id_after")
        return ok(
            s.items, s.ids.isEmpty ? [:] : ["Link": #"<https://api.test/projects?id_after=\#(s.end)>; rel="next""#])
    },
    ListServer("Shopify", "/products.json?vendor=x", style: "Link header") {
        if $0["page_info"] != nil, $0["vendor"] != nil { return ok("{}", status: 400) }
        let s = $0.offset("page_info")
        let back = s.start > 0 ? #"<https://api.test/products.json?fields=id,title&page_info=0>; rel="previous","# : ""
        let next = s.ifMore(#"<https://api.test/products.json?fields=id,title&page_info=\#(s.end)>; rel="next""#)
        return ok(#"{"products":\#(s.items)}"#, ["Link": back + next])
    },
    ListServer("Microsoft Graph", "/users", style: "next URL (/@odata.nextLink)") {
        let s = $0.offset("$skiptoken")
        let count = s.start == 0 ? #""@odata.count":\#(s.total),"# : ""
        return ok(
            #"{\#(count)"value":\#(s.items)\#(s.ifMore(#","@odata.nextLink":"https://api.test/users?$skiptoken=\#(s.end)""#))}"#
        )
    },
    ListServer("Django REST framework", "/people/", style: "next URL (next)") {
        let s = $0.page("page")
        let next = s.next("http://backend:8000/people/?page=\(s.number + 1)")
        return ok(#"{"count":\#(s.total),"next":\#(next),"previous":null,"results":\#(s.items)}"#)
    },
    ListServer("JSON:API", "/articles", style: "next URL (links.next)") {
        let s = $0.offset("page[offset]")
        let next = s.hasMore ? #"{"href":"/articles?page[offset]=\#(s.end)"}"# : "null"
        let items = s.each { #"{"id":\#($0),"relationships":{"tags":{"links":{"next":"/tags?p=2"}}}}"# }
        return ok(#"{"included":[{"id":900}],"data":\#(items),"links":{"self":"/articles","next":\#(next)}}"#)
    },
    ListServer("HAL", "/orders", style: "next URL (_links.next)") {
        let s = $0.page("p")
        let items = s.ids.count == 1 ? #"{"id":\#(s.end)}"# : s.items
        return ok(
            #"{"_links":{"self":{"href":"/orders"}\#(s.ifMore(#","next":[{"href":"?p=\#(s.number + 1)"}]"#))},"_embedded":{"ea:order":\#(items)}}"#
        )
    },
    ListServer("Spring Data REST", "/people", style: "next URL (_links.next)") {
        let s = $0.page("page", first: 0)
        let next = s.ifMore(#""next":{"href":"https://api.test/people?page=\#(s.number){&sort}","templated":true}"#)
        let embedded = s.ids.isEmpty ? "" : #""_embedded":{"persons":\#(s.items)},"#
        return ok(
            #"{\#(embedded)"_links":{\#(next)},"page":{"size":10,"totalElements":\#(s.total),"totalPages":\#(s.pages),"number":\#(s.number - 1)}}"#
        )
    },
    ListServer("Laravel", "/users", style: "next URL (next_page_url)") {
        let s = $0.page("page")
        let next = s.next("https://api.test/users?page=\(s.number + 1)")
        return ok(
            #"{"current_page":\#(s.number),"data":\#(s.items),"last_page":\#(max(1, s.pages)),"links":[{"url":null,"label":"Previous"}],"next_page_url":\#(next),"total":\#(s.total)}"#
        )
    },
    ListServer("Laravel resource whose links drop the filter", "/users?role=admin", style: "page number (page)") {
        guard $0["role"] == "admin" else { return ok(#"{"data":[{"id":999}],"links":{"next":null}}"#) }
        let s = $0.page("page")
        let next = s.next("https://api.test/users?page=\(s.number + 1)")
        return ok(
            #"{"data":\#(s.items),"links":{"prev":null,"next":\#(next)},"meta":{"current_page":\#(s.number),"last_page":\#(max(1, s.pages)),"total":\#(s.total)}}"#
        )
    },
    ListServer("Spotify search", "/search?type=track", style: "next URL (tracks.next)") {
        let s = $0.offset("offset")
        let next = s.next("https://api.test/search?type=track&offset=\(s.end)")
        return ok(
            #"{"tracks":{"href":"x","items":\#(s.items),"limit":10,"next":\#(next),"offset":\#(s.start),"total":\#(s.total)}}"#
        )
    },
    ListServer("Twilio 2010", "/2010/Calls.json", style: "next URL (next_page_uri)") {
        guard $0["Page"] == nil || $0.request.url.absoluteString.contains("Time%3E=1%2B1") else {
            return ok("{}", status: 400)
        }
        let s = $0.page("Page", first: 0)
        let next = s.next("/2010/Calls.json?Time%3E=1%2B1&Page=\(s.number)")
        return ok(
            #"{"calls":\#(s.items),"page":\#(s.number - 1),"page_size":10,"start":\#(s.start),"next_page_uri":\#(next)}"#
        )
    },
    ListServer("Twilio", "/v1/Things", style: "next URL (meta.next_page_url)") {
        let s = $0.offset("PageToken")
        let next = s.next("https://api.test/v1/Things?PageToken=\(s.end)")
        return ok(#"{"regions":[{"id":0}],"rooms":\#(s.items),"meta":{"key":"rooms","next_page_url":\#(next)}}"#)
    },
    ListServer("Datasette", "/data/t.json", style: "next URL (next_url)") {
        let s = $0.offset("_next")
        let next =
            #""next":\#(s.next("\(s.end)")),"next_url":\#(s.next("https://api.test/data/t.json?_next=\(s.end)"))"#
        return ok(
            #"{"table":"t","rows":\#(s.items),"truncated":false,"filtered_table_rows_count":\#(s.total),"columns":["id"],"query":{"sql":"x"},"suggested_facets":[{"name":"a"}],\#(next)}"#
        )
    },
    ListServer("A list of links", "/invoices", style: "next URL (links)") {
        let s = $0.offset("from")
        return ok(
            #"{"items":\#(s.items),"links":[{"rel":"self","href":"/invoices"}\#(s.ifMore(#",{"rel":"next","href":"/invoices?from=\#(s.end)"}"#))]}"#
        )
    },
]

let cursorServers: [ListServer] = [
    ListServer("Slack", "/conversations.list", style: "cursor (response_metadata.next_cursor → cursor)") {
        let s = $0.cursor("cursor")
        return ok(
            #"{"ok":true,"channels":\#(s.items),"response_metadata":{"next_cursor":\#(s.next(s.token, else: "\"\""))}}"#
        )
    },
    ListServer("Google", "/v1/books", style: "cursor (nextPageToken → pageToken)") {
        let s = $0.cursor("pageToken")
        if s.total == 0 { return ok("{}") }
        return ok(
            #"{"books":\#(s.items)\#(s.hasMore ? #","nextPageToken":"\#(s.token)""# : #","nextSyncToken":"x""#)}"#)
    },
    ListServer("Kubernetes", "/api/v1/pods?limit=10", style: "cursor (metadata.continue → continue)") {
        let s = $0.cursor("continue")
        return ok(
            #"{"kind":"PodList","metadata":{"resourceVersion":"9"\#(s.ifMore(#","continue":"\#(s.token)""#))},"items":\#(s.items)}"#
        )
    },
    ListServer("Stripe search", "/v1/charges/search", style: "cursor (next_page → page)") {
        let s = $0.cursor("page")
        return ok(
            #"{"url":"/v1/charges/search","has_more":\#(s.hasMore),"data":\#(s.items),"next_page":\#(s.next(s.token))}"#
        )
    },
    ListServer("GitLab headers", "/issues", style: "cursor (x-next-page → page)") {
        let s = $0.page("page")
        return ok(
            s.items, ["x-next-page": s.ifMore("\(s.number + 1)"), "x-page": "\(s.number)", "x-total": "\(s.total)"])
    },
    ListServer("GitLab cursor", "/events", style: "cursor (X-NEXT-CURSOR → cursor)") {
        let s = $0.cursor("cursor")
        return ok(s.items, s.hasMore ? ["X-NEXT-CURSOR": s.token] : [:])
    },
    ListServer("Notion GET", "/v1/users", style: "cursor (next_cursor → start_cursor)") {
        let s = $0.cursor("start_cursor")
        return ok(
            #"{"object":"list","results":\#(s.items),"has_more":\#(s.hasMore),"next_cursor":\#(s.next(s.token))}"#)
    },
    ListServer(
        "Notion POST", "/v1/search", body: #"{"query":"a"}"#, style: "cursor (next_cursor → start_cursor in the body)"
    ) {
        guard Set($0.body.keys).isSubset(of: ["query", "start_cursor"]), $0.body["query"] == "a" else {
            return ok("{}", status: 400)
        }
        let s = $0.token($0.body["start_cursor"].string)
        return ok(#"{"results":\#(s.items),"has_more":\#(s.hasMore),"next_cursor":\#(s.next(s.token))}"#)
    },
    ListServer("Datasette tokens", "/data/t.json", style: "cursor (next → _next)") {
        let s = $0.cursor("_next")
        return ok(#"{"ok":true,"next":\#(s.next(s.token)),"rows":\#(s.items),"truncated":false}"#)
    },
    ListServer("AWS", "/", body: #"{"MaxResults":10}"#, style: "cursor (NextToken → NextToken in the body)") {
        let s = $0.token($0.body["NextToken"].string)
        return ok(#"{"Parameters":\#(s.items)\#(s.ifMore(#","NextToken":"\#(s.token)""#))}"#)
    },
    ListServer(
        "CloudWatch Logs", "/", body: #"{"logStreamName":"a","startFromHead":true}"#,
        style: "cursor (nextForwardToken → nextToken in the body)"
    ) {
        let s = $0.token($0.body["nextToken"].string)
        return ok(#"{"events":\#(s.items),"nextBackwardToken":"b/1","nextForwardToken":"\#(s.token)"}"#)
    },
    ListServer(
        "DynamoDB", "/", body: #"{"TableName":"t"}"#, style: "cursor (LastEvaluatedKey → ExclusiveStartKey in the body)"
    ) {
        let s = $0.slice(from: $0.body["ExclusiveStartKey"]["id"]["N"].string.flatMap { Int($0) } ?? 0)
        return ok(
            #"{"Count":\#(s.ids.count),"Items":\#(s.items)\#(s.ifMore(#","LastEvaluatedKey":{"id":{"N":"\#(s.end)"}}"#))}"#
        )
    },
    ListServer(
        "GraphQL Relay", "/graphql",
        body: #"{"query":"query($c: String) { repo { issues(first: 10, after: $c) { x } } }"}"#,
        style: "cursor (data.repo.issues.pageInfo.endCursor → variables.c in the body)"
    ) {
        let s = $0.token($0.body["variables"]["c"].string)
        let edges = s.each { #"{"cursor":"x","node":{"id":\#($0)}}"# }
        return ok(
            #"{"data":{"repo":{"name":"r","issues":{"edges":\#(edges),"pageInfo":{"endCursor":"\#(s.token)","hasNextPage":\#(s.hasMore)}}}}}"#
        )
    },
    ListServer("A cursor inside next", "/contacts", style: "cursor (paging.next.after → after)") {
        let s = $0.cursor("after")
        return ok(#"{"results":\#(s.items)\#(s.ifMore(#","paging":{"next":{"after":"\#(s.token)"}}"#))}"#)
    },
    ListServer("An opaque offset", "/v0/table", style: "cursor (offset → offset)") {
        let s = $0.cursor("offset")
        return ok(#"{"records":\#(s.items)\#(s.ifMore(#","offset":"\#(s.token)""#))}"#)
    },
    ListServer("An echoed cursor beside the next one", "/feed", style: "cursor (next_cursor → cursor)") {
        let s = $0.cursor("cursor")
        return ok(#"{"cursor":"/c+\#(s.start)==","posts":\#(s.items),"next_cursor":\#(s.next(s.token))}"#)
    },
]
