import ExplorerCatalog
import ExplorerScreen
import ExplorerSession
import Libretto

extension GraphQLQuery {
    /// Such as `QUERY parts`. A query that was typed goes by its own fields.
    var title: Line {
        let word = kind.rawValue.uppercased()
        return Line(word, .method(word).bold) + " \(isTyped ? members.map(\.key).listed(limit: 3) : operation.name)"
    }
}

extension FormCall {
    /// What stands beneath rows that came with errors.
    func banner(forPartial failure: NetworkError) -> Line {
        let first = failure.graphQLErrors.first.map { call.masking($0.description) } ?? ""
        return Line("✗ Some fields failed, and are null. e lists them. ", .bad.bold) + Line(first, .bad)
    }
}

extension ErrorController {
    /// Lists the errors of a page whose rows are shown.
    func addPartialFailure(of reply: Reply, to sent: FormCall) {
        guard let failure = reply.partialFailure else { return }
        add(ErrorEntry(diagnosis: Diagnosis(failure, of: sent.call), subject: sent.subject))
    }
}
