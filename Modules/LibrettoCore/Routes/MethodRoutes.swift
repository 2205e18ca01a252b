/// A route whose method is GET.
public protocol GetRoute: Route {}

extension GetRoute {
    /// `GET`
    public var method: HTTPMethod { .get }
}

/// A route whose method is HEAD.
public protocol HeadRoute: Route {}

extension HeadRoute {
    /// `HEAD`
    public var method: HTTPMethod { .head }
}

/// A route whose method is POST.
public protocol PostRoute: Route {}

extension PostRoute {
    /// `POST`
    public var method: HTTPMethod { .post }
}

/// A route whose method is PUT.
public protocol PutRoute: Route {}

extension PutRoute {
    /// `PUT`
    public var method: HTTPMethod { .put }
}

/// A route whose method is PATCH.
public protocol PatchRoute: Route {}

extension PatchRoute {
    /// `PATCH`
    public var method: HTTPMethod { .patch }
}

/// A route whose method is DELETE.
public protocol DeleteRoute: Route {}

extension DeleteRoute {
    /// `DELETE`
    public var method: HTTPMethod { .delete }
}

/// A route whose method is OPTIONS.
public protocol OptionsRoute: Route {}

extension OptionsRoute {
    /// `OPTIONS`
    public var method: HTTPMethod { .options }
}

/// A route whose method is TRACE.
public protocol TraceRoute: Route {}

extension TraceRoute {
    /// `TRACE`
    public var method: HTTPMethod { .trace }
}

/// A route whose method is CONNECT.
public protocol ConnectRoute: Route {}

extension ConnectRoute {
    /// `CONNECT`
    public var method: HTTPMethod { .connect }
}
