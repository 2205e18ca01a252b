import CScripts
import ExplorerSystem
import LibrettoDecoding
import LibrettoPlumbing

/// The process that scripts run in. Nothing stops one step of JavaScriptCore that takes gigabytes or minutes, but a
/// process can be ended. It holds no credential, and a script reaches nothing but the application's answers.
public enum ScriptWorker {
    /// The only argument that makes the command a worker.
    public static let argument: String = "--script-worker"

    /// How much its memory may grow, and the status that it ends with past that.
    static let memoryLimit: Int = 1 << 30
    static let statusOfMemory: Int32 = 70

    private static let engine: Result<JavaScriptCore, any Error> = Result { try JavaScriptCore() }
    private static let pipe: MessagePipe = MessagePipe(
        input: Descriptor(number: STDIN_FILENO, name: "a pipe"),
        output: Descriptor(number: STDOUT_FILENO, name: "a pipe"))

    /// Runs scripts until its input ends.
    public static func serve() -> Never {
        watch()
        do {
            try runScripts(in: engine.get())
        } catch {
            try? pipe.send(JSON(members: [("name", "broken"), ("details", JSON("\(error)"))]).text())
            _exit(1)
        }
    }

    private static func runScripts(in engine: JavaScriptCore) throws -> Never {
        let context = engine.makeContext(nil)
        // The collector finds what the stack holds, and not what an array of Swift's does.
        func kept(_ value: JavaScriptCore.Value) -> JavaScriptCore.Value {
            engine.protect(context, value)
            return value
        }
        guard let loader = compile("loader.js", by: engine, in: context, thrown: nil) else {
            throw SystemError("This JavaScriptCore is too old for Libretto's scripts.")
        }
        let module = kept(engine.makeObject(context, nil, nil))
        try engine.call(kept(loader), with: [module, module], in: context)
        let callbacks = [exchangeCallback, compileCallback, evaluateCallback].map {
            kept(engine.makeFunction(context, nil, $0))
        }
        let load = engine.property("exports", of: module, in: context)
        let functions = kept(try engine.call(load, with: callbacks, in: context))
        engine.reportRejections(context, engine.element(context, functions, 1, nil), nil)
        while true { try engine.call(engine.element(context, functions, 0, nil), in: context) }
    }

    private static let exchangeCallback: JavaScriptCore.Callback = { context, _, _, _, arguments, _ in
        guard let engine = try? ScriptWorker.engine.get(),
            (try? pipe.send(engine.string(of: arguments?[0], in: context))) != nil, let answer = try? pipe.receive()
        else { _exit(0) }
        return engine.value(of: String(decoding: answer, as: UTF8.self), in: context)
    }

    private static let compileCallback: JavaScriptCore.Callback = { context, _, _, _, arguments, thrown in
        guard let engine = try? ScriptWorker.engine.get() else { return nil }
        let name = engine.string(of: arguments?[0], in: context)
        return compile(name, by: engine, in: context, thrown: thrown) ?? engine.makeUndefined(context)
    }

    private static let evaluateCallback: JavaScriptCore.Callback = { context, _, _, _, arguments, thrown in
        guard let engine = try? ScriptWorker.engine.get() else { return nil }
        let texts = (0..<2).map { engine.string(of: arguments?[$0], in: context) }
        return engine.evaluate(texts[0], named: texts[1], in: context, thrown: thrown)
    }

    private static func compile(
        _ name: String, by engine: JavaScriptCore, in context: JavaScriptCore.Context, thrown: JavaScriptCore.Thrown?
    ) -> JavaScriptCore.Value? {
        guard let source = libretto_script_source(name) else { return nil }
        let code = "(function (require, module, exports) {" + String(cString: source) + "\n})"
        return engine.evaluate(code, named: name, in: context, thrown: thrown)
    }

    /// Ends the process if it takes too much memory, or if the application has gone while a script computes.
    private static func watch() {
        let (start, parent) = (libretto_peak_memory(), getppid())
        Task.detached {
            while libretto_peak_memory() - start <= memoryLimit, getppid() == parent {
                try? await Sleep.wait(for: .milliseconds(25))
            }
            _exit(statusOfMemory)
        }
    }
}
