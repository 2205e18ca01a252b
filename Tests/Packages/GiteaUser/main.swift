// Uses the whole Gitea package on a real server. Arguments: the API's address, a user and a password.
import Gitea

func require(_ claim: String, _ holds: Bool) throws {
    guard holds else { throw InvalidRequest("This does not hold: \(claim)") }
    print("ok    ", claim)
}

let owner = CommandLine.arguments[2]
let login = BasicAuthenticator(username: owner, password: CommandLine.arguments[3])
let client = GiteaAPI.client(baseURL: URL(string: CommandLine.arguments[1]), credentials: .init(basicAuth: login))

let repository = try await client.send(CreateCurrentUserRepo(body: CreateRepoOption(name: "notes", private: true)))
try require("a repository is created", repository.fullName == owner + "/notes" && repository.createdAt?.date != nil)

for number in 1...55 {
    let issue = CreateIssueOption(body: "text", title: "Issue \(number)")
    _ = try await client.send(IssueCreateIssue(owner: owner, repo: "notes", body: issue))
}
var numbers: [Int?] = []
// The server sends 50 at most, whatever is asked for.
for try await issue in client.items(IssueListIssues(owner: owner, repo: "notes", limit: 100).paginated) {
    numbers.append(issue.number)
}
try require("every page is read", numbers.compactMap { $0 }.sorted() == Array(1...55))

let changes = EditIssueOption(title: "Renamed")
let edited = try await client.send(IssueEditIssue(owner: owner, repo: "notes", index: 1, body: changes))
try require("an edit leaves the rest alone", edited.title == "Renamed" && edited.body == "text")

let file = URL(filePath: #filePath)
let size = try Data(contentsOf: file).count
for (content, expected) in [
    (UploadContent.data(Data("four".utf8), filename: "a.txt"), 4), (.file(file, filename: "b.txt"), size),
] {
    let upload = IssueCreateIssueAttachment(owner: owner, repo: "notes", index: 1, attachment: content)
    try require("\(expected) bytes are uploaded", try await client.send(upload).size == expected)
}
