// Pages through a real Gitea with what the build plugin generates. Arguments: the API's address, a user and a password.
import Libretto

let owner = CommandLine.arguments[2]
let login = BasicAuthenticator(username: owner, password: CommandLine.arguments[3])
let client = AppAPI.client(baseURL: URL(string: CommandLine.arguments[1]), credentials: .init(basicAuth: login))

_ = try await client.send(CreateCurrentUserRepo(body: CreateRepoOption(name: "notes")))
for number in 1...7 {
    _ = try await client.send(IssueCreateIssue(owner: owner, repo: "notes", body: .init(title: "Issue \(number)")))
}
var titles: Set<String?> = []
for try await issue in client.items(IssueListIssues(owner: owner, repo: "notes", limit: 3).paginated) {
    titles.insert(issue.title)
}
guard titles == Set((1...7).map { "Issue \($0)" }) else { throw InvalidRequest("The pages had \(titles).") }

do {
    _ = try await client.send(IssueListIssues(owner: owner, repo: "absent"))
    throw InvalidRequest("A repository that is absent has issues.")
} catch {
    guard case .notFound = IssueListIssues.errorBody(in: error) else { throw error }
}
print("The plugin's routes page through Gitea")
