import ExplorerCatalog
import ExplorerScreen
import ExplorerSession
import Libretto

extension Session {
    /// How the reply to an operation differs from the open description, if that describes replies.
    func check(_ response: NetworkResponse, to call: PreparedCall) -> ReplyCheck? {
        guard let catalog = description?.catalog, catalog.describesReplies, let endpoint = call.spec.endpoint else {
            return nil
        }
        return catalog.check(response, to: call.request, of: endpoint, baseURL: baseURL)
    }
}

extension ReplyCheck {
    /// The mark on a reply that differs.
    var banner: String? {
        differences.isEmpty ? nil : "\(differences.count.counted("difference")) from the description. Press d to read."
    }

    var dialog: TextDialog {
        let listed = differences.map { Line($0.path, .key) + Line(": " + $0.message) }
        let lines = (listed.isEmpty ? [Line("No difference was found.")] : listed) + gaps.map { Line($0, .warning) }
        return TextDialog("Differences from the description", lines)
    }
}
