// Generated code is routes and JSON throughout.
@_exported import LibrettoClient
