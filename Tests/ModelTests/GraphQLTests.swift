import ExplorerScreen
import Foundation
import Libretto
import TestSupport
import Testing

@Suite struct GraphQLTests {
    private func explorer(on address: String, home: ScratchFolder? = nil) async throws -> Driver {
        let driver = try Driver(home: home)
        driver.explorer.handle(.resize(Size(width: 100, height: 40)))
        return try await driver.open(address)
    }

    @Test func theQueryIsOnViewAndFollowsTheArguments() async throws {
        try await withServer("strawberry_shop.py") { base in
            let driver = try await explorer(on: base)
            try await driver.openOperation("parts")
            driver.expect(
                "parts(after: $after, first: $first) {", "maker { name }", "RAW | PAINTED", without: "$finish")
            try await driver.press("l")
            driver.expect("$finish: Finish")
            try await driver.send()
            driver.expect("Part 1", "50 items so far", without: "Send this")
            try await driver.press("a")
            driver.expect("230 items", without: "end assumed")
        }
    }

    @Test func theTreeChangesTheFieldsAndTheyAreRemembered() async throws {
        try await withServer("strawberry_shop.py") { base in
            let driver = try await explorer(on: base)
            try await driver.openOperation("parts")
            try await driver.send()
            try await driver.press("Fx/number\n /price\n ")
            driver.expect("needs the argument 'currency'", "✓ number", without: "✓ price")
            try await driver.press("/maker\nl/city\n \n")
            driver.expect("Lund", without: "Part 1", "RAW")
            try await driver.press(">")
            driver.expect("no id to go on from")

            let later = try await explorer(on: base + "/graphql", home: driver.home)
            try await later.openOperation("parts")
            later.expect("number,maker.city", "maker { city }")
            try await later.press("FR\n")
            later.expect("the usual fields", "maker { name }")
        }
    }

    @Test func aTypedQueryGetsFieldsForItsVariablesAndAMutationAsksFirst() async throws {
        try await withServer("strawberry_shop.py") { base in
            let driver = try await explorer(on: base)
            try await driver.openOperation("parts")
            try await driver.press("Gx")
            try await driver.paste("mutation($called: String!) { addPart(input: {name: $called}) { number name } }")
            try await driver.press("⎋")
            driver.expect("argument called*", without: "argument after")
            try await driver.press("giBolt\n")
            driver.expect("Send this POST?", "MUTATION addPart", #""called": "Bolt""#)
            try await driver.press("y")
            driver.expect("231", "Bolt")
            try await driver.press("H\n")
            driver.expect("argument called*", "mutation($called")
            try await driver.press("xGx")
            driver.expect("argument after", "query Parts(", without: "called")
        }
    }

    @Test func aRowLeadsToItsListsAndTheHistoryFindsThoseAgain() async throws {
        try await withServer("ariadne_library.py") { base in
            let driver = try await explorer(on: base)
            try await driver.openOperation("authors")
            try await driver.send()
            try await driver.press("j>")
            driver.expect("QUERY    author.books", "MUTATION addBook")
            try await driver.press("\na")
            driver.expect("authors › Author 2 › books", "35 items", without: "end assumed")
            try await driver.press("⎋>/addBook\nEmma\ny")
            driver.expect("Emma")
            try await driver.press("H/author.books\nra")
            driver.expect("36 items")
        }
    }

    @Test func rowsThatCameWithErrorsAreShownAndPaged() async throws {
        try await withServer("strawberry_shop.py") { base in
            let driver = try await explorer(on: base)
            try await driver.openOperation("shelves")
            try await driver.send()
            try await driver.press("a")
            driver.expect("120 items", "Some fields failed", "shelves.1.load")
            try await driver.press("e")
            driver.expect("shelves.20.load  The scale of shelf 70 is broken.")
        }
    }

    @Test func aCallIsCopiedInEachFormAndItsSecretIsNeitherCopiedNorStored() async throws {
        try await withServer("strawberry_shop.py") { base in
            let driver = try await explorer(on: base)
            try await driver.openOperation("addPart")
            try await driver.press("Bolt⎋jjjjihunter2xyz⎋")
            for (key, text) in [("c", "curl"), ("h", "POST \(base)/graphql"), ("s", "AddPartMutation: GraphQLRoute")] {
                try await driver.press("y" + key + "⎋")
                #expect(driver.copied.contains(text) && driver.copied.contains("addPart(input: $input)"))
                #expect(!driver.copied.contains("hunter2xyz"))
            }
            try await driver.press("\ny")
            driver.expect("231")
            let stored = try await run(["grep", "-rh", "input", driver.home.url.path]).output
            #expect(stored.contains("argument:input.password") && !stored.contains("hunter2xyz"), "\(stored)")
        }
    }

    @Test func aServerWithoutIntrospectionSaysSo() async throws {
        try await withServer("strawberry_shop.py") { base in
            try await explorer(on: base + "/closed/graphql").expect("introspection is off")
        }
    }
}

extension Driver {
    fileprivate func openOperation(_ name: String) async throws { try await press("/\(name)\n") }
    fileprivate func send() async throws { try await press("\n") }
}
