import ExplorerGenerator
import LibrettoPlumbing

/// What the build plugin runs: `LibrettoGeneratorTool TARGET INPUT… -- OUTPUT…`.
@main
enum GeneratorTool {
    static func main() {
        do {
            try generate(Array(CommandLine.arguments.dropFirst()))
        } catch {
            report("error", "\(error)")
            _exit(1)
        }
    }

    private static func generate(_ words: [String]) throws {
        guard let divider = words.lastIndex(of: "--"), divider > 0, divider < words.count - 1 else {
            throw UsageError("Usage: LibrettoGeneratorTool TARGET INPUT… -- OUTPUT…")
        }
        let inputs = words[1..<divider].map { URL(filePath: $0) }
        let outputs = words[(divider + 1)...]
        let sources = try TargetSources(target: words[0], inputs: inputs, fileCount: outputs.count)
        for warning in sources.warnings { report("warning", warning) }
        for (path, text) in zip(outputs, sources.texts) {
            // An unchanged file keeps its date, and so is not compiled again.
            let data = Data(text.utf8)
            if try Data(regularFileAt: path) != data { try AtomicFile.write(data, to: path) }
        }
    }

    /// Build systems pick up a line that starts this way.
    private static func report(_ level: String, _ message: String) {
        let text = String(String.UnicodeScalarView(message.unicodeScalars.map { $0.isInvisible ? " " : $0 }))
        try? Descriptor(inherited: STDERR_FILENO, name: "standard error").write("\(level): \(text)\n")
    }
}
