import ExplorerSystem
import LibrettoPlumbing

/// The part of JavaScriptCore's C API that the worker uses. The library is loaded here, so nothing else pays for it.
struct JavaScriptCore: Sendable {
    typealias Context = OpaquePointer
    typealias Value = OpaquePointer
    typealias Arguments = UnsafePointer<Value?>
    typealias Thrown = UnsafeMutablePointer<Value?>
    /// It gets the context, itself, `this`, the count of its arguments, those, and a place for what it throws.
    typealias Callback = @convention(c) (Context, Value?, Value?, Int, Arguments?, Thrown?) -> Value?
    private typealias Text = OpaquePointer

    #if canImport(Darwin)
    private static let library: String = "/System/Library/Frameworks/JavaScriptCore.framework/JavaScriptCore"
    #else
    private static let library: String = "libjavascriptcoregtk-4.1.so.0"
    #endif

    let makeContext: @convention(c) (OpaquePointer?) -> Context
    let makeUndefined: @convention(c) (Context) -> Value
    let makeFunction: @convention(c) (Context, OpaquePointer?, Callback) -> Value
    let makeObject: @convention(c) (Context, OpaquePointer?, UnsafeMutableRawPointer?) -> Value
    let protect: @convention(c) (Context, Value) -> Void
    let element: @convention(c) (Context, Value, UInt32, Thrown?) -> Value
    let reportRejections: @convention(c) (Context, Value, Thrown?) -> Void
    private let getProperty: @convention(c) (Context, Value, Text, Thrown?) -> Value
    private let callFunction: @convention(c) (Context, Value, Value?, Int, Arguments?, Thrown?) -> Value?
    private let evaluateText: @convention(c) (Context, Text, Value?, Text?, Int32, Thrown?) -> Value?
    private let makeText: @convention(c) (UnsafePointer<CChar>) -> Text
    private let releaseText: @convention(c) (Text) -> Void
    private let makeString: @convention(c) (Context, Text) -> Value
    private let copyText: @convention(c) (Context, Value, Thrown?) -> Text?
    private let textLength: @convention(c) (Text) -> Int
    private let textUnits: @convention(c) (Text) -> UnsafePointer<UInt16>?

    /// - Throws: `SystemError`, with the command that installs the library.
    init() throws {
        guard let handle = dlopen(Self.library, RTLD_LAZY) else {
            throw SystemError(
                "Scripts need JavaScriptCore, and \(Self.library) could not be loaded. "
                    + "On Debian and Ubuntu: sudo apt-get install libjavascriptcoregtk-4.1-0")
        }
        func find<Function>(_ name: String) throws -> Function {
            guard let symbol = dlsym(handle, name) else { throw SystemError("\(Self.library) lacks \(name).") }
            return unsafeBitCast(symbol, to: Function.self)
        }
        makeContext = try find("JSGlobalContextCreate")
        makeUndefined = try find("JSValueMakeUndefined")
        makeFunction = try find("JSObjectMakeFunctionWithCallback")
        makeObject = try find("JSObjectMake")
        protect = try find("JSValueProtect")
        element = try find("JSObjectGetPropertyAtIndex")
        reportRejections = try find("JSGlobalContextSetUnhandledRejectionCallback")
        getProperty = try find("JSObjectGetProperty")
        callFunction = try find("JSObjectCallAsFunction")
        evaluateText = try find("JSEvaluateScript")
        makeText = try find("JSStringCreateWithUTF8CString")
        releaseText = try find("JSStringRelease")
        makeString = try find("JSValueMakeString")
        copyText = try find("JSValueToStringCopy")
        textLength = try find("JSStringGetLength")
        textUnits = try find("JSStringGetCharactersPtr")
    }

    func value(of string: String, in context: Context) -> Value { withText(string) { makeString(context, $0) } }

    func string(of value: Value?, in context: Context) -> String {
        guard let value, let text = copyText(context, value, nil) else { return "" }
        defer { releaseText(text) }
        return String(decoding: UnsafeBufferPointer(start: textUnits(text), count: textLength(text)), as: UTF16.self)
    }

    func property(_ name: String, of object: Value, in context: Context) -> Value {
        withText(name) { getProperty(context, object, $0, nil) }
    }

    /// `nil` if it threw, and then `thrown` has why.
    func evaluate(_ code: String, named name: String, in context: Context, thrown: Thrown?) -> Value? {
        withText(code) { code in withText(name) { evaluateText(context, code, nil, $0, 1, thrown) } }
    }

    /// - Throws: `SystemError` with what the function threw.
    @discardableResult
    func call(_ function: Value, with arguments: [Value?] = [], in context: Context) throws -> Value {
        var thrown: Value?
        guard let result = callFunction(context, function, nil, arguments.count, arguments, &thrown) else {
            throw SystemError(string(of: thrown, in: context))
        }
        return result
    }

    private func withText<Result>(_ string: String, _ body: (Text) -> Result) -> Result {
        let text = makeText(string)
        defer { releaseText(text) }
        return body(text)
    }
}
