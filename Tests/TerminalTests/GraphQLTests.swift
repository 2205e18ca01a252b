import TestSupport
import Testing

@Suite struct GraphQLTests {
    @Test func anAddressLeadsToAllRowsToARelatedListAndToAMutation() async throws {
        try await withServer("strawberry_shop.py") { base in
            try await Tmux.session { tmux in
                try await tmux.enter("libretto \(base)")
                try await tmux.expect("Queries", "Mutations")
                try await tmux.press("j", "Enter")
                try await tmux.expect("query Parts(")
                try await tmux.press("Enter")
                try await tmux.expect("50 items so far")
                try await tmux.press("a")
                try await tmux.expect("230 items ·")
                try await tmux.press(">", "j", "Enter")
                try await tmux.expect("On Part 1: 0")
                try await tmux.press("Escape")
                try await tmux.expect("230 items ·")
                try await tmux.press(">", "G", "Enter")
                try await tmux.enter("Bolt")
                try await tmux.expect("Send this POST?", "MUTATION renamePart")
                try await tmux.press("y")
                #expect(try await tmux.expect("2 tree", "Bolt").contains("200"))
            }
        }
    }
}
